"""Rolls against a Threshold."""

from mypy_extensions import i64

from encounters.andrus import modifiers
from encounters.andrus.conditions import EXHAUSTED
from encounters.andrus.fighter import Fighter, is_afraid
from encounters.andrus.modifiers import modified_pool
from encounters.andrus.pools import Pool
from encounters.andrus.sea import EXTREME, HEAVY_SEA, STORM
from encounters.core.events import Tested
from encounters.core.state import State


def on_every_action(state: State, unit: Fighter) -> i64:
    flags: i64 = modifiers.WHILE_EXHAUSTED if unit.has(EXHAUSTED) else 0
    return flags | modifiers.WHILE_FRIGHTENED if is_afraid(state, unit) else flags


def from_the_sea(sea: i64, is_physical: bool) -> i64:
    if sea == EXTREME:
        return modifiers.IN_EXTREME_SEAS
    return modifiers.IN_A_STORM if sea == STORM and is_physical else 0


def movement_pool(state: State, unit: Fighter, dice: i64, sea: i64, besides: i64 = 0) -> Pool:
    """An Athletics or Acrobatics pool."""
    rolling = modifiers.IN_HEAVY_SEAS if sea == HEAVY_SEA else from_the_sea(sea, True)
    return modified_pool(dice, on_every_action(state, unit) | rolling | besides)


def nimblest_pool(state: State, unit: Fighter, sea: i64) -> Pool:
    """Where either Athletics or Acrobatics will do."""
    return movement_pool(state, unit, max(unit.character.athletics, unit.character.acrobatics), sea)


def body_save_pool(unit: Fighter, sea: i64) -> Pool:
    return modified_pool(unit.character.body_save, from_the_sea(sea, True))


def passes(state: State, unit: Fighter, name: str, roll: Pool, threshold: i64, purpose: i64) -> bool:
    passed = state.dice.roll(roll, unit, purpose) >= threshold
    if state.sink is not None:
        state.sink.append(Tested(unit.index, f"{name} Th{threshold}", passed))
    return passed
