"""Altitude bands, dives, sinking and falls."""

from typing import Final

from mypy_extensions import i64

from encounters.andrus import modifiers
from encounters.andrus.character import MEDIUM
from encounters.andrus.checks import acrobatics_pool, passes
from encounters.andrus.conditions import HELD, IMMOBILIZED, PRONE, RESTRAINED, STUNNED, gain
from encounters.andrus.fighter import Fighter, wound
from encounters.andrus.pools import Pool
from encounters.andrus.sea import CALM
from encounters.andrus.stage import Stage
from encounters.andrus.traits import HOVER
from encounters.core.creature import Action
from encounters.core.dice import CHECK, DAMAGE
from encounters.core.events import Moved, Triggered
from encounters.core.places import (
    CLOSE,
    DISTANT,
    FAR,
    NEAR,
    NOWHERE,
    OUT_OF_REACH,
    SQUARE,
    altitude,
    at_altitude,
    beneath,
    level,
    node_of,
)
from encounters.core.rolls import Roll, total
from encounters.core.state import State

GROUND: Final = 0
LOW: Final = 1
MID: Final = 2
HIGH: Final = 3
OUT_OF_RANGE: Final = 4
LANDING_THRESHOLD: Final = 2

_BAND_TOPS: Final = (0, NEAR, FAR, DISTANT)


def band(place: i64) -> i64:
    """A band includes its upper edge: 30 ft is Low."""
    feet = altitude(place) * SQUARE
    if feet <= NEAR:
        return LOW if feet else GROUND
    if feet <= FAR:
        return MID
    return HIGH if feet <= DISTANT else OUT_OF_RANGE


def is_dive_strike(stage: Stage, unit: Fighter, action: Action | None, place: i64) -> bool:
    """A melee attack after a drop of more than Close. With no map, the drop is also a whole band."""
    if altitude(unit.at) == 0 or action is None or not action.is_melee:
        return False
    if (level(unit.at) - level(place)) * SQUARE <= CLOSE:
        return False
    return not stage.board.shares_places or band(place) < band(unit.at)


def landing_place(stage: Stage, state: State, unit: Fighter, place: i64) -> i64:
    """The nearest free surface that is no higher than a place, a safe one if that is Close. With none, it stays up."""
    board, ways = stage.board, stage.ways[unit.index]
    below = beneath(place)
    if altitude(place) == 0 or (ways.perch.stands[node_of(place)] and state.has_room(unit, below)):
        return below
    if ways.wings is None:
        return place
    best: i64 = NOWHERE
    least: i64 = OUT_OF_REACH
    tree = ways.wings.tree(node_of(place), DISTANT)
    for node in tree.reached:
        feet = i64(tree.feet[node])
        if feet >= least or feet > DISTANT:
            break
        feet += 0 if ways.perch.stands[node] else 2 * CLOSE
        surface = board.places[node]
        if feet < least and level(surface) <= level(place) and ways.legs.stands[node] and state.has_room(unit, surface):
            best, least = surface, feet
    return place if best == NOWHERE else best


def would_sink(unit: Fighter, place: i64, kept_aloft: bool) -> bool:
    """Whether a flier that ends its Turn at `place` drops a band."""
    if altitude(place) == 0:
        return False
    if unit.has(RESTRAINED) and not unit.has(IMMOBILIZED) and not unit.hung:
        return False
    return unit.has(HELD | STUNNED) or not (kept_aloft or unit.character.has(HOVER))


def band_below(stage: Stage, state: State, unit: Fighter, place: i64) -> i64:
    if band(place) == LOW:
        return landing_place(stage, state, unit, place)
    lower = at_altitude(place, _BAND_TOPS[band(place) - 1] // SQUARE)
    while altitude(lower) > 1 and not state.has_room(unit, lower):
        lower = at_altitude(lower, altitude(lower) - 1)
    return lower if state.has_room(unit, lower) else place


def landing_pool(state: State, unit: Fighter) -> Pool:
    armor = modifiers.FLYING_IN_ARMOR if unit.character.armor == MEDIUM else 0
    return acrobatics_pool(state, unit, CALM, armor)


def fall_damage(stage: Stage, place: i64) -> Roll:
    return total(band(place) * stage.rulings.fall_dice, 6)


def drop(stage: Stage, state: State, unit: Fighter, to: i64, rule: str) -> None:
    """Lose height against its will. Reaching the ground that way is an emergency landing."""
    start = unit.at
    if to == start:
        return
    state.put(unit, to)
    if state.sink is not None:
        state.sink.append(Triggered(unit.index, rule))
        state.sink.append(Moved(unit.index, (start, to)))
    if altitude(to) == 0 and not passes(state, unit, "Acrobatics", landing_pool(state, unit), LANDING_THRESHOLD, CHECK):
        gain(state, unit, PRONE)
        wound(state, unit, state.dice.roll(fall_damage(stage, start), unit, DAMAGE), unit)
