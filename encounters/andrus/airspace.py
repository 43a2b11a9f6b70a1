"""Where wings are no use: under the canopy, in tight spaces and below deck. And range and hearing in the air."""

from mypy_extensions import i64

from encounters.andrus.character import Character
from encounters.andrus.fighter import Fighter
from encounters.andrus.stage import Stage
from encounters.andrus.traits import AGILE_FLIGHT, GLIDER, THERMAL_READ, WINDBORN
from encounters.core.board import Board
from encounters.core.places import CLOSE, FAR, NEAR, SQUARE, altitude, level, node_of
from encounters.core.routes import Routes
from encounters.core.state import State
from encounters.core.terrain import CANOPY


def limit_flight(stage: Stage, routes: Routes, unit: Fighter, feet_left: i64) -> None:
    """Calri fly a Move through the canopy, and no further. A glider never climbs."""
    character = unit.character
    if stage.has_canopy:
        routes.clear_canopy(_clearance(stage, character), feet_left if character.has(AGILE_FLIGHT) else i64(0))
    if character.has(GLIDER):
        routes.stay_below(level(routes.origin))


def flight_fault(stage: Stage, index: i64, character: Character, place: i64) -> str:
    """The rule that forbids a creature to start in the air at a place, if any does."""
    wings = stage.ways[index].wings
    if altitude(place) == 0 or wings is None:
        return ""
    if not wings.stands[node_of(place)]:
        return "nobody flies in a space tighter than their wingspan"
    clearance = _clearance(stage, character)
    if stage.board.terrain_at(place) == CANOPY and altitude(place) < clearance and not character.has(AGILE_FLIGHT):
        return f"only Calri fly through dense canopy, and it is clear from {clearance * SQUARE} ft up"
    return ""


def is_near_overhead(board: Board, place: i64, width: i64, other: i64, other_width: i64) -> bool:
    """Mid Altitude is at Near range from the Ground under it, in both directions."""
    if (altitude(place) == 0) == (altitude(other) == 0):
        return False
    feet = abs(level(place) - level(other)) * SQUARE
    return NEAR < feet <= FAR and board.across(place, width, other, other_width) <= CLOSE


def air_reminders(state: State, unit: Fighter) -> list[str]:
    if altitude(unit.at) == 0:
        return []
    notes = ["Thermal Read is open to it, as it is airborne."] if unit.character.has(THERMAL_READ) else []
    gaps = [state.distance(unit, ally) for ally in state.side(unit.side) if ally is not unit and not ally.out]
    if gaps and min(gaps) > NEAR and altitude(unit.at) * SQUARE > NEAR and not unit.character.has(WINDBORN):
        notes.append("It is beyond shouting range: its allies cannot hear what it sees.")
    return notes


def _clearance(stage: Stage, character: Character) -> i64:
    """The lowest altitude, in squares, that is clear of the canopy. Windborn works at treetop level."""
    treetops: i64 = stage.rulings.heights.canopy // SQUARE
    return treetops if character.has(WINDBORN) else treetops + 1
