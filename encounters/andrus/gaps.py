"""Open water, chasms and fissures between two banks: what a crossing costs, and which rolls it takes."""

from typing import Final

from mypy_extensions import i64

from encounters.core.board import Board
from encounters.core.places import CLOSE, NEAR, SQUARE
from encounters.core.terrain import CHASM, DECK, HATCH, LEAP, RAIL, RIGGING, WATER

# How two ships lie.
APART: Final = 0
HOOKED: Final = 1
IN_CONTACT: Final = 2
HOOKS_TO_HOLD: Final = 2

# The rolls of a crossing, as kinds of Risk.
LEAPING: Final = 32
LANDING: Final = 33
SWINGING: Final = 34
ON_A_LINE: Final = 35
CLIMBING_ABOARD: Final = 36

_PLANKING: Final = (DECK, RAIL, RIGGING, HATCH)


def crossing_feet(gap: i64, over: i64, berth: i64) -> i64:
    """The widest gap takes a whole Move. Hooks bring ships to Close, and hauling makes the gap one step."""
    if over != WATER or berth == APART:
        return min(gap + SQUARE, NEAR)
    return i64(CLOSE + SQUARE) if berth == HOOKED else i64(SQUARE)


def leap_threshold(gap: i64, over: i64) -> i64:
    """Only a fissure is easier for being narrow."""
    return 3 if gap > CLOSE or over == WATER or over == CHASM else 2


def facing_rails(board: Board, decks: list[int], has_rails: bool) -> dict[int, int]:
    """Each node on a ship that faces another ship across open water, with the node that it faces."""
    facing: dict[int, int] = {}
    if WATER not in board.terrain:
        return facing
    for node in range(len(board.places)):
        if board.terrain[node] in _PLANKING:
            for edge in range(board.edges.first[node], board.edges.first[node + 1]):
                other = board.edges.to[edge]
                if board.edges.mode[edge] >= LEAP and board.terrain[other] in _PLANKING:
                    is_water = board.terrain_at(board.spanned(board.places[node], board.places[other])) == WATER
                    if is_water and (decks[node] != decks[other] or not has_rails):
                        facing[node] = other
    return facing
