"""Trying a plan out: its own orders first, then quick policies on both sides."""

from math import inf
from time import perf_counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.cueing import keep_from
from encounters.core.dice import SeededDice, mix
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import HEROES
from encounters.core.state import UNDECIDED, State
from encounters.core.unit import Unit
from planner.search.evaluation import Evaluation
from policies.book import Book
from policies.fight import play
from policies.holding import Formation, hold
from policies.perception import imagine
from policies.policy import Policy
from policies.veteran import Veteran
from policies.weights import Style, Tuning

_SEARCH_DICE: Final = 0x5EA2C4


@final
class Draft:
    """A plan under trial. `style` re-aims its orders where they no longer fit, and plays the turns after.

    A `loose` draft is that style alone: its orders are only what the style is expected to do.
    """

    def __init__(self, name: str, orders: list[Order], style: Style, loose: bool) -> None:
        self.name = name
        self.orders = orders
        self.style = style
        self.loose = loose
        self.formation: Formation | None = None
        self.bonus = 0.0
        self.total = 0.0
        self.tries: i64 = 0

    def formation_name(self) -> str | None:
        return None if self.formation is None else self.formation.name

    def mean(self) -> float:
        return self.total / float(max(self.tries, 1)) + self.bonus


@final
class Follower(Policy):
    """Carries out a draft, and checks each order against what the dice have done by then."""

    def __init__(self, rules: Ruleset, seed: i64) -> None:
        super().__init__(rules, seed)
        self.veteran: Final = Veteran(rules, seed)
        self.is_canny = True
        self._orders = vec[Order]()
        self._done: Final = vec[bool]([False] * (4 * len(rules.scenario.members)))
        self._formation: Formation | None = None
        self._left: i64 = 0
        self._last_round: i64 = 0

    def follow(self, draft: Draft, state: State) -> None:
        self.veteran.judge.style = draft.style
        self._orders = vec[Order]() if draft.loose else vec[Order](draft.orders[: len(self._done)])
        self._formation = draft.formation
        self._left = len(self._orders)
        self._last_round = state.round + i64(len(draft.orders) > 0 and not state.units[draft.orders[-1].unit].ready)
        for slot in range(self._left):
            self._done[slot] = False

    def pick(self, state: State, first: Unit) -> Unit:
        if self._left and state.round <= self._last_round:
            for slot in range(len(self._orders)):
                if not self._done[slot] and state.units[self._orders[slot].unit].ready:
                    return state.units[self._orders[slot].unit]
        return self.veteran.pick(state, first)

    def order(self, state: State, unit: Unit) -> Order:
        if self._left and state.round <= self._last_round:
            for slot in range(len(self._orders)):
                order = self._orders[slot]
                if not self._done[slot] and order.unit == unit.index:
                    self._done[slot] = True
                    self._left -= 1
                    if self._still_fits(state, unit, order):
                        return order
                    break
        formation = self._formation
        return self.veteran.order(state, unit) if formation is None else hold(self.veteran, formation, state, unit)

    def _still_fits(self, state: State, unit: Unit, order: Order) -> bool:
        if state.broken[unit.group] or self.rules.refusal(state, order):
            return False
        action = order.action
        if action is None or action.sway == 0.0:
            return True
        return self.veteran.judge.gain(state, unit, action, order.to, 0, state.units[order.target]) > 0.0


@final
class Rollouts:
    """It has dice of its own. Stream k is the same dice for every draft, so drafts differ by merit, not by luck."""

    def __init__(self, rules: Ruleset, seed: i64, tuning: Tuning) -> None:
        self._rules: Final = rules
        self._tuning: Final = tuning
        self._state: Final = rules.new_state()
        self._dice: Final = SeededDice(mix(seed, _SEARCH_DICE))
        self._state.dice = self._dice
        self._own: Final = Follower(rules, seed)
        self._skilled: Final = Veteran(rules, seed)
        self._careless: Final = Book(rules, seed)
        self._evaluation: Final = Evaluation(self._skilled.judge.appraisals, tuning)
        self.deadline = inf
        """Past this `perf_counter`, a rollout stops with the round that it is in, and is worth nothing."""

    def run(self, start: State, side: i64, draft: Draft, first_stream: i64, count: i64) -> None:
        """Add `count` rollouts to the draft's tally."""
        if draft.orders:
            self._evaluation.doctrine = start.doctrines[start.units[draft.orders[0].unit].group]
        for stream in range(first_stream, first_stream + count):
            state = self._play(start, side, draft, stream, start.round + self._tuning.horizon)
            draft.total += self._evaluation.score(state, side, state.round - start.round)
            draft.tries += 1

    def wins(self, start: State, side: i64, draft: Draft, stream: i64) -> bool:
        """Play one fight to its end."""
        return self._play(start, side, draft, stream, self._rules.round_limit).result == side

    def _play(self, start: State, side: i64, draft: Draft, stream: i64, last_round: i64) -> State:
        state = self._state
        state.load(start)
        if state.is_scripted:
            keep_from(state, side)
        imagine(state, stream)
        self._dice.use_stream(stream)
        self._own.follow(draft, start)
        other: Policy = self._careless if (stream + 1) % self._tuning.careless_one_in == 0 else self._skilled
        other.start(stream)
        heroes: Policy = self._own if side == HEROES else other
        foes: Policy = other if side == HEROES else self._own
        while state.result == UNDECIDED and state.round <= last_round:
            play(self._rules, state, heroes, foes, state.round)
            if self.deadline != inf and perf_counter() >= self.deadline:
                break
        return state
