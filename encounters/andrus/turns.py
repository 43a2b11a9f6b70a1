"""What happens as a Turn starts and ends."""

from encounters.andrus.checks import athletics_pool, passes
from encounters.andrus.conditions import BY_BODY_SAVE, BY_SWIMMING, IMMOBILIZED, PRONE, RESTRAINED, gain, lose
from encounters.andrus.crossings import catch_a_rope
from encounters.andrus.fighter import Fighter
from encounters.andrus.flight import band_below, drop, landing_place, would_sink
from encounters.andrus.ground import afloat_threshold
from encounters.andrus.pools import Pool
from encounters.andrus.recovery import let_pass, recovery_saves
from encounters.andrus.sea import CALM
from encounters.andrus.stage import Stage
from encounters.core.dice import CHECK
from encounters.core.places import altitude
from encounters.core.state import State
from encounters.core.terrain import ALOFT


def start_turn(stage: Stage, state: State, unit: Fighter) -> None:
    """Recovery saves come before hazards."""
    if unit.has(IMMOBILIZED) and _is_weighed_down(stage, unit):
        unit.immobile_exit = BY_SWIMMING
    elif unit.immobile_exit == BY_SWIMMING:
        unit.immobile_exit = BY_BODY_SAVE
    recovery_saves(stage, state, unit)
    if unit.has(PRONE) and altitude(unit.at) != 0:
        drop(stage, state, unit, landing_place(stage, state, unit, unit.at), "Prone in the air")
    elif unit.has(PRONE) and stage.board.terrain_at(unit.at) == ALOFT:
        catch_a_rope(stage, state, unit)


def end_turn(stage: Stage, state: State, unit: Fighter) -> None:
    if altitude(unit.at) != 0:
        if would_sink(unit, unit.at, unit.kept_aloft):
            drop(stage, state, unit, band_below(stage, state, unit, unit.at), "Sinking")
        unit.hung = unit.has(RESTRAINED)
    unit.kept_aloft = unit.lent_primary = False
    if not unit.out and _is_weighed_down(stage, unit):
        if passes(state, unit, "Athletics", afloat_pool(state, unit), afloat_threshold(unit.character), CHECK):
            lose(state, unit, IMMOBILIZED)
        else:
            gain(state, unit, IMMOBILIZED)
    let_pass(state, unit)


def afloat_pool(state: State, unit: Fighter) -> Pool:
    return athletics_pool(state, unit, CALM)


def _is_weighed_down(stage: Stage, unit: Fighter) -> bool:
    return afloat_threshold(unit.character) != 0 and stage.in_water(unit.at)
