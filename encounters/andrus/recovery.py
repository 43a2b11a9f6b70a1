"""How a condition is laid on a creature, and how it ends: with time, on a save, or by an effort."""

from typing import Final

from mypy_extensions import i64

from encounters.andrus.checks import (
    acrobatics_pool,
    athletics_pool,
    body_save_pool,
    nimblest_pool,
    passes,
    speed_save_pool,
)
from encounters.andrus.conditions import (
    BY_AGILITY,
    BY_ATHLETICS,
    BY_BODY_SAVE,
    FLEETING,
    IMMOBILIZED,
    RESTRAINED,
    SLOWED,
    gain,
    lose,
)
from encounters.andrus.fighter import Fighter
from encounters.andrus.modifiers import GRAPPLE_BREAK
from encounters.andrus.pools import Pool
from encounters.andrus.stage import Stage
from encounters.core.dice import CHECK, SAVE
from encounters.core.scenario import NOBODY
from encounters.core.state import State

TOXIN_THRESHOLD: Final = 3
SLOWED_THRESHOLD: Final = 2


def inflict(state: State, unit: Fighter, condition: i64) -> None:
    """One condition, with its usual way out. One that passes with time starts its time again."""
    if condition == IMMOBILIZED:
        immobilize(state, unit, BY_BODY_SAVE, TOXIN_THRESHOLD)
    elif condition == RESTRAINED:
        restrain(state, unit, BY_AGILITY, 0)
    else:
        unit.passing &= ~condition
        gain(state, unit, condition)


def immobilize(state: State, unit: Fighter, way_out: i64, threshold: i64) -> None:
    """Of two causes, the harder to be rid of holds."""
    if not unit.has(IMMOBILIZED) or threshold > unit.immobile_threshold:
        unit.immobile_exit, unit.immobile_threshold = way_out, threshold
    gain(state, unit, IMMOBILIZED)


def restrain(state: State, unit: Fighter, way_out: i64, threshold: i64) -> None:
    """A Threshold of 0 stands for the encounter's `escape_threshold`."""
    if not unit.has(RESTRAINED) or threshold > unit.restraint_threshold:
        unit.restraint_exit, unit.restraint_threshold, unit.held_by = way_out, threshold, NOBODY
    gain(state, unit, RESTRAINED)


def recovery_saves(stage: Stage, state: State, unit: Fighter) -> None:
    """The Free Actions at the start of a Turn."""
    unit.passing = unit.conditions & (FLEETING | unit.brief)
    sea = stage.sea_at(unit, unit.at)
    if unit.has(IMMOBILIZED) and unit.immobile_exit == BY_BODY_SAVE:
        if passes(state, unit, "Body Save", body_save_pool(unit, sea), unit.immobile_threshold, SAVE):
            lose(state, unit, IMMOBILIZED)
    if unit.has(SLOWED) and passes(state, unit, "Speed Save", speed_save_pool(unit, sea), SLOWED_THRESHOLD, SAVE):
        lose(state, unit, SLOWED)


def let_pass(state: State, unit: Fighter) -> None:
    """As a Turn ends, so do the fleeting conditions that the creature began it with."""
    while unit.passing:
        condition = unit.passing & -unit.passing
        unit.passing ^= condition
        unit.brief &= ~condition
        lose(state, unit, condition)


def bond(unit: Fighter) -> i64:
    """The condition that a Primary Action could rid it of, or 0."""
    if unit.has(RESTRAINED):
        return RESTRAINED
    return IMMOBILIZED if unit.has(IMMOBILIZED) and unit.immobile_exit == BY_ATHLETICS else 0


def escape_name(unit: Fighter) -> str:
    return "Athletics or Acrobatics" if _may_wriggle(unit) else "Athletics"


def escape_pool(stage: Stage, state: State, unit: Fighter) -> Pool:
    sea = stage.sea_at(unit, unit.at)
    if unit.held_by != NOBODY and unit.character.gifts.breaks_grapples:
        athletics = athletics_pool(state, unit, sea, GRAPPLE_BREAK)
        acrobatics = acrobatics_pool(state, unit, sea, GRAPPLE_BREAK)
        return athletics if athletics.dice > acrobatics.dice else acrobatics
    return nimblest_pool(state, unit, sea) if _may_wriggle(unit) else athletics_pool(state, unit, sea)


def escape_threshold(stage: Stage, unit: Fighter) -> i64:
    if not unit.has(RESTRAINED):
        return unit.immobile_threshold
    return unit.restraint_threshold if unit.restraint_threshold else i64(stage.rulings.escape_threshold)


def struggle(stage: Stage, state: State, unit: Fighter) -> None:
    """A Primary Action against its `bond`."""
    if passes(state, unit, escape_name(unit), escape_pool(stage, state, unit), escape_threshold(stage, unit), CHECK):
        lose(state, unit, bond(unit))
        unit.held_by = NOBODY


def _may_wriggle(unit: Fighter) -> bool:
    return unit.has(RESTRAINED) and unit.restraint_exit == BY_AGILITY
