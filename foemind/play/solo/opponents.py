"""The computer's orders in solo play. Nothing here is given the fight's dice or its seed."""

from typing import Any, Final, Literal

from pydantic import BaseModel

from encounters.core.creature import Unit
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES
from encounters.core.state import State
from foemind.play.choices import Choice, choice_of, order_of
from foemind.play.session import Refused
from planner.arguments import make_policy
from planner.saved import positions
from planner.search.effort import Effort
from planner.search.rollouts import Follower
from policies.policy import Plan, Policy

FoeLevel = Literal["random", "book", "veteran", "mastermind"]

MIND_SEED: Final = 0x501
"""The same in every fight, so that it says nothing of any fight's dice."""


class Scheme(BaseModel):
    """The mastermind's plan for one group's turn or round."""

    orders: list[Choice] = []
    covers: dict[str, int] = {}
    """For each unit, the last round in which the plan holds."""


def scheme_for(position: dict[str, Any], effort: Effort) -> Scheme:
    """The search, for a worker process."""
    rules, state = positions.restore(position)
    plan = make_policy("mastermind", rules, MIND_SEED, effort).plan(state)
    return Scheme(
        orders=[choice_of(state, order) for order in plan.orders],
        covers={unit.id: state.round + (not unit.ready) for unit in rules.to_act(state)},
    )


class Computer:
    """Plays the foes at their level, and as a veteran the heroes that are left to it."""

    def __init__(self, rules: Ruleset, level: FoeLevel, schemes: dict[str, Scheme]) -> None:
        self._rules, self._level, self._schemes = rules, level, schemes
        self._policies: dict[str, Policy] = {}

    def needs_scheme(self, state: State, first: Unit) -> bool:
        if first.side != FOES or self._level != "mastermind":
            return False
        return self._schemes.get(group_name(state, first), Scheme()).covers.get(first.id, -1) < state.round

    def order(self, state: State, first: Unit) -> Order:
        seen = state.copy()
        name = self._level if first.side == FOES else "veteran"
        if name == "mastermind":
            return self._follow(seen, seen.units[first.index])
        if name not in self._policies:
            self._policies[name] = make_policy(name, self._rules, MIND_SEED, Effort())
        self._policies[name].start(state.round << 8 | first.index)
        return self._policies[name].next_order(seen, seen.units[first.index])

    def _follow(self, state: State, first: Unit) -> Order:
        scheme, orders = self._schemes[group_name(state, first)], []
        for choice in scheme.orders:
            try:
                orders.append(order_of(state, choice))
            except Refused:  # An edit has taken its unit or its target away.
                continue
        follower = Follower(self._rules, MIND_SEED)
        follower.follow(Plan(orders), state)
        order = follower.next_order(state, first)
        actor = state.units[order.unit].id
        scheme.covers[actor] = state.round
        done = next((choice for choice in scheme.orders if choice.unit == actor), None)
        if done is not None:
            scheme.orders.remove(done)
        return order


def group_name(state: State, unit: Unit) -> str:
    return state.scenario.groups[unit.group].name
