"""A slow search for a better plan than a given one, which does not use the planner's list of options."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from arena.runner import mean_and_error
from encounters.core.board.places import CLOSE, NEAR
from encounters.core.creature import SINGLE, Unit
from encounters.core.orders import Order, move
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.moves import costs
from planner.search.drafts import Drafter
from planner.search.effort import Effort, SearchBudget
from planner.search.rollouts import Rollouts
from policies.moving import feet_to_nearest_enemy
from policies.policy import Plan
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings

_SEED = 0xB1D
_MOST_PLACES = 200
"""A flier has thousands."""
_MOST_ALIKE = 24
_FIRST_DICE = 6
_FRESH = 1 << 20
_CONFIRMING = (100, 400, 1200)
_ERRORS = 2.0


@dataclass
class Change:
    """One unit's new order, and the plan that results."""

    order: Order
    plan: Plan
    alike: list[Order]
    scores: list[float] = field(default_factory=list)


def legal_orders(rules: Ruleset, state: State, unit: Unit, dice: Random) -> Iterator[Order]:
    """Every move, every action at every target from every place, and from the nearest of those every move onward."""

    def some(places: list[int]) -> list[int]:
        return places if len(places) <= _MOST_PLACES else dice.sample(places, _MOST_PLACES)

    feet = costs(rules, state, unit, False) | {unit.at: 0}
    places = sorted({unit.at, *some(list(feet))}, key=feet.__getitem__)
    yield from (Order(unit.index, place) for place in places)
    if rules.can_dash(state, unit):
        further = [place for place in costs(rules, state, unit, True) if place not in feet]
        yield from (move(unit.index, place, True) for place in some(further))
    for action in unit.creature.options:
        if action.is_free or not rules.can_use(state, unit, action):
            continue
        for target in state.units:
            tries = (Order(unit.index, place, action, target.index) for place in places)
            orders = [order for order in tries if not rules.refusal(state, order)]
            yield from orders
            for nearest in orders[:1]:
                for end in some(list(rules.routes_after(state, unit, nearest, feet[nearest.to]).places())):
                    onward = nearest.copy()
                    onward.end = end
                    yield onward


class Miner:
    """`state` is the position as the group knows it."""

    def __init__(self, rules: Ruleset, state: State, plan: Plan) -> None:
        settings = SearchSettings()
        self._rules, self._state, self._plan = rules, state, plan
        self._side, self._dice = state.units[plan.orders[0].unit].side, Random(_SEED)
        self._rollouts = Rollouts(rules, _SEED, settings)
        self._drafter = Drafter(Veteran(rules, _SEED), state, SearchBudget(Effort(rollouts=1)), settings)

    def best_change(self, rollouts: int) -> Change:
        """First one order of each sort is tried, and then the others of the sort that wins."""
        sorts = list(self._sorts())
        self._dice.shuffle(sorts)
        kept = sorts[: max(rollouts // (3 * _FIRST_DICE), 1)]
        best = self._halve([self._change(self._dice.choice(alike), alike) for alike in kept], rollouts * 3 // 4)
        others = self._dice.sample(best.alike, min(len(best.alike), _MOST_ALIKE))
        return self._halve([best, *(self._change(order, best.alike) for order in others)], rollouts // 4)

    def confirmed_gain(self, change: Change, least: float) -> float | None:
        """On fresh dice, if it is at least that much and clearly more than nothing."""
        gaps: list[float] = []
        for count in _CONFIRMING:
            streams = range(_FRESH + len(gaps), _FRESH + count)
            gaps += [self._score(change.plan, stream) - self._score(self._plan, stream) for stream in streams]
            gain, error = mean_and_error(np.array(gaps))
            if abs(gain - least) > _ERRORS * error:
                break
        return gain if gain >= max(least, _ERRORS * error) else None

    def _sorts(self) -> Iterator[list[Order]]:
        """Orders are of one sort if they do the same to the same creatures, and end about as near to an enemy."""
        for index in dict.fromkeys(order.unit for order in self._plan.orders):
            trial, sorts = self._state.copy(), defaultdict[object, list[Order]](list)
            unit = trial.units[index]
            if not unit.ready:
                self._rules.give_turn(trial, unit)
            for order in legal_orders(self._rules, trial, unit, self._dice) if unit.ready else ():
                feet = feet_to_nearest_enemy(trial, unit, order.end)
                struck = tuple(target.index for target in self._rules.targets(trial, unit, order))
                sorts[order.action, struck, feet > CLOSE, feet > NEAR + CLOSE].append(order)
            yield from sorts.values()

    def _change(self, order: Order, alike: list[Order]) -> Change:
        """An order with effects or an area goes first."""
        plan, action = self._plan, order.action
        kept = [other for other in plan.orders if other.unit in plan.deliberate]
        first = [order.unit] if action and (action.condition_value or action.pushes or action.shape != SINGLE) else []
        changed = self._drafter.plan_with([*kept, order], plan.style, [*first, *(other.unit for other in plan.orders)])
        return Change(order, replace(changed, formation=plan.formation), alike)

    def _halve(self, changes: list[Change], rollouts: int) -> Change:
        """The best third goes on to each next stage, on the same dice."""
        stages = max(int(np.ceil(np.log(len(changes)) / np.log(3))), 1)
        played = 0
        while len(changes) > 1:
            played += max(rollouts // (stages * len(changes)), _FIRST_DICE)
            for change in changes:
                change.scores += [self._score(change.plan, stream) for stream in range(len(change.scores), played)]
            changes = sorted(changes, key=lambda change: -sum(change.scores[:played]))[: (len(changes) + 2) // 3]
        return changes[0]

    def _score(self, plan: Plan, stream: int) -> float:
        return self._rollouts.score(self._state, self._side, plan, stream)
