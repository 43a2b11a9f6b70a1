"""Carrying out a Plan as the dice fall. The arena, the rollouts and the table all use this."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import SINGLE, Unit
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from policies.book import Book
from policies.policy import Plan, Policy
from policies.veteran.formations import hold
from policies.veteran.policy import Veteran
from policies.veteran.stances import UnderOrders
from policies.weights import GOOD_ENOUGH


@final
class Follower(Policy):
    """Units act in the plan's order. Once its orders are used up, its style and its formation play on."""

    def __init__(self, rules: Ruleset, seed: i64) -> None:
        super().__init__(rules, seed)
        self.veteran: Final = Veteran(rules, seed)
        self.spends_resources = True
        self._book: Final = Book(rules, seed)
        self._plan = Plan([])
        self._under_orders: UnderOrders | None = None
        self._orders = vec[Order]()
        self._done: Final = vec[bool]([False] * (4 * len(rules.scenario.members)))
        self._left: i64 = 0
        self._last_round: i64 = 0

    def follow(self, plan: Plan, state: State) -> None:
        self._plan = plan
        self.veteran.scorer.style = plan.style
        self._under_orders = None if plan.stance is None else UnderOrders(self.veteran, plan.stance, plan.style)
        self._orders = vec[Order](plan.orders[: len(self._done)])
        self._left = len(self._orders)
        self._last_round = state.round + i64(len(plan.orders) > 0 and not state.units[plan.orders[-1].unit].ready)
        for slot in range(self._left):
            self._done[slot] = False

    def pick(self, state: State, first: Unit) -> Unit:
        if self._left and state.round <= self._last_round:
            for slot in range(len(self._orders)):
                if not self._done[slot] and state.units[self._orders[slot].unit].ready:
                    return state.units[self._orders[slot].unit]
        return first if self._plan.style.by_the_book else self.veteran.pick(state, first)

    def order(self, state: State, unit: Unit) -> Order:
        planned = self._take_planned(state, unit)
        if planned is None or state.broken[unit.group] or self.rules.refusal(state, planned):
            return self._afresh(state, unit)
        self.veteran.scorer.adopt(state, unit)
        if unit.index in self._plan.deliberate and not self._is_wasted(state, unit, planned):
            return planned
        fresh = self._afresh(state, unit)
        if fresh.withdraws or (fresh.action is not None and (planned.action is None or fresh.action.is_free)):
            return fresh
        return planned if self._gain(state, unit, planned) >= GOOD_ENOUGH * self._gain(state, unit, fresh) else fresh

    def _take_planned(self, state: State, unit: Unit) -> Order | None:
        if self._left and state.round <= self._last_round:
            for slot in range(len(self._orders)):
                if not self._done[slot] and self._orders[slot].unit == unit.index:
                    self._done[slot] = True
                    self._left -= 1
                    return self._orders[slot]
        return None

    def _afresh(self, state: State, unit: Unit) -> Order:
        if self._under_orders is not None:
            return self._under_orders.order(state, unit)
        if self._plan.style.by_the_book:
            self._book.start(state.round << 8 | unit.index)  # So that a plan taken up in mid-turn draws the same lots.
            return self._book.order(state, unit)
        formation = self._plan.formation
        return self.veteran.order(state, unit) if formation is None else hold(self.veteran, formation, state, unit)

    def _is_wasted(self, state: State, unit: Unit, order: Order) -> bool:
        """A condition that the target already has, or an area that now catches more friends than it is worth."""
        action = order.action
        if action is None or (action.condition_value == 0.0 and action.shape == SINGLE):
            return False
        return self._gain(state, unit, order) <= 0.0

    def _gain(self, state: State, unit: Unit, order: Order) -> float:
        return self.veteran.scorer.gain_of(state, unit, order)
