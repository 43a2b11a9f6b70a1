"""Conditions that attacks and banes inflict, and the saves against them."""

from typing import Final

from mypy_extensions import i64

from encounters.andrus import conditions
from encounters.andrus.accords import bind
from encounters.andrus.checks import body_save_pool, passes, speed_save_pool, wit_save_pool
from encounters.andrus.conditions import ACCORDED, FRIGHTENED, PRONE, names
from encounters.andrus.fighter import Fighter
from encounters.andrus.flight import drop, landing_place
from encounters.andrus.gifts import BODY_SAVE, NO_SAVE, SPEED_SAVE, Rider
from encounters.andrus.pools import Pool
from encounters.andrus.recovery import inflict
from encounters.andrus.stage import Stage
from encounters.core.dice import SAVE
from encounters.core.forecast import Forecast
from encounters.core.memo import Memo
from encounters.core.places import altitude
from encounters.core.state import State

SAVE_NAMES: Final = ("", "Body Save", "Speed Save", "Wit Save")

_LANDINGS: Final[Memo[Forecast]] = Memo(1 << 14)
_STEPS: Final = 1e9


def landing(forecast: Forecast, chance: float) -> Forecast:
    """The same damage, with another chance that its other effects land."""
    key: i64 = int(max(chance, 0.0) * _STEPS)
    known = _LANDINGS.get(forecast.serial, key)
    if known is None:
        return _LANDINGS.put(forecast.serial, key, Forecast(forecast.chances, float(key) / _STEPS))
    return known


def save_pool(stage: Stage, unit: Fighter, save: i64) -> Pool:
    sea = stage.sea_at(unit, unit.at)
    if save == BODY_SAVE:
        return body_save_pool(unit, sea)
    return speed_save_pool(unit, sea) if save == SPEED_SAVE else wit_save_pool(unit, sea)


def saves(stage: Stage, state: State, unit: Fighter, save: i64, threshold: i64) -> bool:
    return save != NO_SAVE and passes(state, unit, SAVE_NAMES[save], save_pool(stage, unit, save), threshold, SAVE)


def chance_to_fail(stage: Stage, unit: Fighter, save: i64, threshold: i64) -> float:
    return 1.0 if save == NO_SAVE else 1.0 - save_pool(stage, unit, save).chance_of_at_least(threshold)


def adds_nothing(rider: Rider, target: Fighter) -> bool:
    """The target has that condition, or a worse one of its type."""
    condition = rider.condition
    if condition == conditions.SHAKEN:
        condition |= FRIGHTENED
    elif condition == conditions.HINDERED:
        condition |= conditions.STAGGERED
    elif condition & (conditions.SLOWED | conditions.HELD):
        condition |= conditions.HELD
    return target.has(condition)


def lay_on(stage: Stage, state: State, rider: Rider, source: Fighter, target: Fighter) -> None:
    condition = rider.condition
    if condition == ACCORDED:
        bind(state, target, rider.accord, source.index, max(source.character.wit, 1))
        return
    if not rider.is_brief:
        target.brief &= ~condition
    elif not target.has(condition):
        target.brief |= condition
    if condition == FRIGHTENED:
        target.fears = source.index
    inflict(state, target, condition)
    if condition == PRONE and altitude(target.at) != 0:
        drop(stage, state, target, landing_place(stage, state, target, target.at), "Prone in the air")


def save_words(stage: Stage, state: State, unit: Fighter, save: i64, threshold: i64) -> str:
    name = state.scenario.members[unit.index].name
    return f"{name} makes a {SAVE_NAMES[save]} Th{threshold} ({save_pool(stage, unit, save).label})"


def rider_words(stage: Stage, state: State, rider: Rider, target: Fighter, threshold: i64) -> str:
    condition = names(rider.condition)[0].capitalize()
    if rider.save == NO_SAVE:
        return f"{state.scenario.members[target.index].name} is {condition}."
    return f"{save_words(stage, state, target, rider.save, threshold)} or is {condition}."
