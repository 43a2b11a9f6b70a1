"""The rolls to cross a gap or keep one's hold aloft, and the falls that follow from failing them."""

from typing import Final, cast

from mypy_extensions import i64

from encounters.andrus.rules import modifiers
from encounters.andrus.rules.checks import acrobatics_pool, athletics_pool, passes
from encounters.andrus.rules.dice_pools import Pool
from encounters.andrus.state import PRONE, AndrusState, AndrusUnit, gain, lose, wound
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.andrus.terrain.ground import (
    CLIMBING_ABOARD,
    HOOKED,
    IN_CONTACT,
    LANDING,
    LEAPING,
    ON_A_LINE,
    SWINGING,
    leap_threshold,
)
from encounters.andrus.terrain.sea import CALM
from encounters.andrus.traits import ACROBATICS_KIT, ROPE, WINDBORN
from encounters.core.board.places import CLOSE, NEAR, NOWHERE, OUT_OF_REACH, node_of
from encounters.core.board.terrain import CHASM, HOLD, RAIL, SWING, WATER
from encounters.core.dice import CHECK, DAMAGE
from encounters.core.events import Moved, Triggered
from encounters.core.rolls import Roll, total
from encounters.core.state import State

NO_ROLL: Final = 0

ROPE_THRESHOLD: Final = 2
_NAMES: Final = ("Athletics", "Acrobatics", "Athletics", "Athletics or Acrobatics", "Athletics")
_AIMS: Final = ("to leap the gap", "to land on its feet", "to swing across", "to cross by the line", "to climb aboard")


def way_across(battlefield: Battlefield, state: State, unit: AndrusUnit, bank: i64, far: i64) -> i64:
    """The easiest way to make one step of a path: LEAPING, SWINGING, ON_A_LINE, CLIMBING_ABOARD or NO_ROLL."""
    board, ships = battlefield.board, cast(AndrusState, state)
    if not board.gap(bank, far):
        return CLIMBING_ABOARD if battlefield.in_water(bank) and board.terrain_at(far) == RAIL else NO_ROLL
    if ships.hooks and battlefield.facing[node_of(bank)] == far:
        return (
            NO_ROLL if ships.berth == IN_CONTACT or (ships.berth == HOOKED and battlefield.sea == CALM) else ON_A_LINE
        )
    has_rope = board.edges.mode[board.edges.between(node_of(bank), node_of(far))] == SWING or unit.character.has(ROPE)
    return SWINGING if has_rope and board.terrain_at(board.spanned(bank, far)) in (WATER, CHASM) else LEAPING


def crossing_threshold(battlefield: Battlefield, way: i64, bank: i64, far: i64) -> i64:
    if way == LEAPING:
        return leap_threshold(
            battlefield.board.gap(bank, far), battlefield.board.terrain_at(battlefield.board.spanned(bank, far))
        )
    return battlefield.rulings.line_threshold if way >= ON_A_LINE else ROPE_THRESHOLD


def lands_hard(battlefield: Battlefield, way: i64, bank: i64, far: i64) -> bool:
    """A leap over more than Close of open water or air also takes a roll to land."""
    board = battlefield.board
    return (
        way == LEAPING and board.gap(bank, far) > CLOSE and board.terrain_at(board.spanned(bank, far)) in (WATER, CHASM)
    )


def crossing_pool(battlefield: Battlefield, state: State, unit: AndrusUnit, kind: i64, place: i64) -> Pool:
    sea = battlefield.sea_at(unit, place)
    if kind == LANDING:
        return acrobatics_pool(state, unit, sea)
    if kind == ON_A_LINE:
        kit = modifiers.WITH_A_KIT if unit.character.has(ACROBATICS_KIT) else 0
        athletics, acrobatics = athletics_pool(state, unit, sea), acrobatics_pool(state, unit, sea, kit)
        return athletics if athletics.dice > acrobatics.dice else acrobatics
    glides = kind == LEAPING and unit.character.has(WINDBORN) and unit.character.fly > 0
    return athletics_pool(state, unit, sea, modifiers.GLIDE_ASSISTED if glides else 0)


def crossing_name(kind: i64) -> str:
    return _NAMES[kind - LEAPING]


def crossing_aim(kind: i64) -> str:
    return _AIMS[kind - LEAPING]


def fall_short(battlefield: Battlefield, state: State, unit: AndrusUnit, kind: i64, bank: i64, far: i64) -> None:
    """Into whatever was spanned. One who misses the far side of a chasm catches the near one, hurt and Prone."""
    if kind == CLIMBING_ABOARD:
        return
    if kind == LANDING:
        gain(state, unit, PRONE)
        return
    board = battlefield.board
    below = board.spanned(bank, far)
    terrain = board.terrain_at(below)
    if terrain == CHASM:
        _hit_the_ground(battlefield, state, unit)
        return
    place = _room_near(battlefield, state, unit, below, terrain)
    if place == NOWHERE:
        gain(state, unit, PRONE)
    else:
        _fall_to(state, unit, place, "Overboard" if terrain == WATER else "Fell short")


def catch_a_rope(battlefield: Battlefield, state: State, unit: AndrusUnit) -> None:
    """One who slips or is knocked Prone aloft hangs on, or falls to the deck or the water."""
    if passes(state, unit, "Acrobatics", rope_pool(battlefield, state, unit, unit.at), ROPE_THRESHOLD, CHECK):
        return
    place = _room_near(battlefield, state, unit, battlefield.board.square_of(unit.at), NOWHERE)
    if place != NOWHERE:
        _fall_to(state, unit, place, "Fall from the rigging")
        if battlefield.in_water(place):
            lose(state, unit, PRONE)
        else:
            _hit_the_ground(battlefield, state, unit)


def rope_pool(battlefield: Battlefield, state: State, unit: AndrusUnit, place: i64) -> Pool:
    return acrobatics_pool(state, unit, battlefield.sea_at(unit, place))


def slip_words(battlefield: Battlefield, state: State, unit: AndrusUnit, place: i64) -> str:
    chance = rope_pool(battlefield, state, unit, place).chance_of_at_least(ROPE_THRESHOLD)
    return f"; on a slip, Acrobatics Th{ROPE_THRESHOLD} to catch a rope or fall: {chance:.0%} to pass"


def short_fall_damage(battlefield: Battlefield) -> Roll:
    return total(battlefield.rulings.fall_dice, 6)


def _hit_the_ground(battlefield: Battlefield, state: State, unit: AndrusUnit) -> None:
    gain(state, unit, PRONE)
    wound(state, unit, state.dice.roll(short_fall_damage(battlefield), unit, DAMAGE), unit)


_FALLS: Final = {
    "Overboard": "goes overboard",
    "Fell short": "falls short",
    "Fall from the rigging": "falls from the rigging",
}


def _fall_to(state: State, unit: AndrusUnit, place: i64, rule: str) -> None:
    if state.sink is not None:
        state.sink.append(Triggered(unit.index, rule, _FALLS[rule]))
        state.sink.append(Moved(unit.index, (unit.at, place)))
    state.put(unit, place)


def _room_near(battlefield: Battlefield, state: State, unit: AndrusUnit, place: i64, terrain: i64) -> i64:
    """The nearest free square of a terrain or, for NOWHERE, of any that will bear it."""
    board, stands = battlefield.board, battlefield.graphs[unit.index].legs.stands
    best: i64 = NOWHERE
    least: i64 = OUT_OF_REACH
    for square in board.around(place, 1, 1, NEAR):
        kind, feet = board.terrain_at(square), board.across(place, 1, square, 1)
        suits = kind < HOLD and stands[node_of(square)] if terrain == NOWHERE else kind == terrain
        if suits and feet < least and state.has_room(unit, square):
            best, least = square, feet
    return best
