"""Pulling someone out of a consuming fissure."""

from typing import Final

from mypy_extensions import i64

from encounters.andrus.checks import athletics_pool, passes
from encounters.andrus.conditions import HELD, STUNNED
from encounters.andrus.fighter import Fighter
from encounters.andrus.hazards import climb_out, way_out
from encounters.andrus.pools import Pool
from encounters.andrus.sea import CALM
from encounters.andrus.stage import Stage
from encounters.core.creature import AT_ALLIES, Action
from encounters.core.dice import CHECK
from encounters.core.forecast import Forecast
from encounters.core.memo import Memo
from encounters.core.state import State


def _pull_out() -> Action:
    action = Action("Pull Out", is_melee=False)
    action.aimed_at = AT_ALLIES
    action.sway = 10.0
    return action


PULL_OUT: Final = _pull_out()
_FORECASTS: Final[Memo[Forecast]] = Memo()


def can_pull(state: State, unit: Fighter) -> bool:
    if unit.has(HELD | STUNNED) or unit.lent_primary:
        return False
    for ally in state.side(unit.side):
        if isinstance(ally, Fighter) and ally.engulfed and not ally.out:
            return True
    return False


def pull_pool(state: State, unit: Fighter) -> Pool:
    return athletics_pool(state, unit, CALM)


def pull_forecast(stage: Stage, state: State, unit: Fighter) -> Forecast:
    roll = pull_pool(state, unit)
    threshold: i64 = stage.reach.rulings.rescue_threshold
    key: i64 = roll.dice * 4 + roll.edge + 1
    known = _FORECASTS.get(key, threshold)
    if known is None:
        return _FORECASTS.put(key, threshold, Forecast([1.0], roll.chance_of_at_least(threshold)))
    return known


def pull_out(stage: Stage, state: State, unit: Fighter, ally: Fighter) -> None:
    if passes(state, unit, "Athletics", pull_pool(state, unit), stage.reach.rulings.rescue_threshold, CHECK):
        climb_out(stage, state, ally, way_out(stage, state, ally, unit.at, unit.width))
