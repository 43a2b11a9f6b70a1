"""What each kind of ground and each gap costs to cross, and which rolls it asks for."""

from typing import Final, final

from mypy_extensions import i64

from encounters.andrus.stat_blocks import HEAVY, MEDIUM, Character
from encounters.andrus.terrain.scenery import ACTIVE_FISSURE, CONSUMING_FISSURE, DEEP_ASH, SHALLOW_ASH
from encounters.andrus.terrain.sea import CALM, HEAVY_SEA, STORM
from encounters.andrus.traits import LEAPER, REACH_COAT, SCAR_AWARENESS, TIDAL_BODY
from encounters.core.board.board import Board
from encounters.core.board.places import CLOSE, NEAR, SQUARE
from encounters.core.board.terrain import (
    ALOFT,
    CHASM,
    CLIMB,
    DECK,
    DIFFICULT,
    HATCH,
    IMPASSABLE,
    LEAP,
    RAIL,
    RIGGING,
    SWIM,
    WATER,
    Mover,
)

# How two ships lie.
APART: Final = 0
HOOKED: Final = 1
IN_CONTACT: Final = 2
HOOKS_TO_HOLD: Final = 2

# The rolls of a crossing, as kinds of MoveRisk.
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


# Walking, wading and swimming.

_WADING: Final = 6.5
"""One square of deep ash takes a whole Move, and two are more than a Dash."""
_DETOUR_FOR_A_ROLL: Final = 20
_DETOUR_FOR_HARM: Final = 120


def swim_threshold(sea: i64, character: Character) -> i64:
    """The Athletics roll to make headway in water, or 0 for none."""
    if sea == CALM or (character.has(TIDAL_BODY) and sea <= HEAVY_SEA):
        return 0
    return min(sea, STORM) + 1


def afloat_threshold(character: Character) -> i64:
    """The Athletics roll to stay afloat in armor, or 0 for none."""
    if character.armor < MEDIUM or character.has(TIDAL_BODY):
        return 0
    return 6 if character.armor == HEAVY else 3


@final
class OnFoot(Mover):
    """`rolling` lists the terrain on which the sea halves its pace."""

    def __init__(self, character: Character, sea: i64, rolling: list[int], berth: i64 = APART) -> None:
        swims = character.has(TIDAL_BODY)
        wits = character.traits & (REACH_COAT | SCAR_AWARENESS | LEAPER)
        water_danger: i64 = _DETOUR_FOR_A_ROLL * max(swim_threshold(sea, character) - 1, 0)
        if afloat_threshold(character):
            water_danger = _DETOUR_FOR_HARM
        super().__init__(f"legs {berth} {swims} {water_danger} {rolling} {wits}", character.width, character.speed)
        self._swims = swims
        self._leaps = wits & LEAPER != 0
        self._berth = berth
        self._water_danger = water_danger
        self._rolling: Final = rolling
        self._sea = sea

    def effort(self, mode: i64, terrain: i64) -> float:
        if terrain == CHASM or terrain == CONSUMING_FISSURE:
            return IMPASSABLE
        if terrain == DEEP_ASH:
            return _WADING
        if (
            mode == CLIMB
            or terrain == ALOFT
            or terrain == DIFFICULT
            or terrain == SHALLOW_ASH
            or terrain in self._rolling
        ):
            return 2.0
        return 2.0 if terrain == WATER and not self._swims else 1.0

    def danger(self, mode: i64, terrain: i64) -> i64:
        if terrain == WATER:
            enters = mode != SWIM and self._water_danger != 0
            return self._water_danger + (2 * _DETOUR_FOR_A_ROLL if enters else 0)
        return _DETOUR_FOR_A_ROLL if (terrain == RIGGING or terrain == ALOFT) and self._sea != CALM else 0

    def crossing(self, mode: i64, gap: i64, over: i64) -> i64:
        return crossing_feet(gap, over, self._berth)

    def crossing_danger(self, mode: i64, gap: i64, over: i64) -> i64:
        if over == ACTIVE_FISSURE:
            return _DETOUR_FOR_A_ROLL // 2 if self._leaps and gap <= CLOSE else _DETOUR_FOR_HARM
        if over != WATER:
            return _DETOUR_FOR_HARM // 2
        if self._berth == IN_CONTACT or (self._berth == HOOKED and self._sea == CALM):
            return 0
        danger = 2 * _DETOUR_FOR_A_ROLL + self._water_danger
        return danger if mode == LEAP and self._berth == APART else danger // 2


@final
class LandingSurfaces(Mover):
    """The surfaces that a flier can choose to land on."""

    def __init__(self, character: Character) -> None:
        super().__init__("perch", character.width, character.speed)

    def effort(self, mode: i64, terrain: i64) -> float:
        return IMPASSABLE if terrain == WATER or terrain == CHASM or terrain == CONSUMING_FISSURE else 1.0
