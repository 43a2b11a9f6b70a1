"""A place is one integer: a board node, its coordinates, and a height in the air above it.

Carrying the coordinates in the integer lets range be measured with no table look-up. Coordinates and heights are
in squares.
"""

from typing import Final

from mypy_extensions import i64

SQUARE: Final = 5
NOWHERE: Final[i64] = -1
OUT_OF_REACH: Final[i64] = 1_000_000

CLOSE: Final = 5
NEAR: Final = 30
FAR: Final = 60
DISTANT: Final = 120

NODE_BITS: Final = 18
_SEA_LEVEL: Final = 1024
_ONE_UP: Final = (1 << 34) + (1 << 46)


def pack(node: i64, x: i64, y: i64, z: i64) -> i64:
    return node | x << 18 | y << 26 | (z + _SEA_LEVEL) << 34


def node_of(place: i64) -> i64:
    return place & 0x3FFFF


def column(place: i64) -> i64:
    return place >> 18 & 0xFF


def row(place: i64) -> i64:
    return place >> 26 & 0xFF


def level(place: i64) -> i64:
    """Height above the map's zero, ground and air together."""
    return (place >> 34 & 0xFFF) - _SEA_LEVEL


def altitude(place: i64) -> i64:
    """Height above the surface below."""
    return place >> 46


def at_altitude(place: i64, squares: i64) -> i64:
    return place + (squares - altitude(place)) * _ONE_UP


def beneath(place: i64) -> i64:
    return at_altitude(place, 0)
