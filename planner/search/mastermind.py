"""The planner: draw up whole-group plans, try each on the same dice, and keep halving the field."""

from math import ceil, log2

from mypy_extensions import i64

from encounters.core.dice import mix
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.core.unit import Unit
from planner.difficulty.intervals import share_interval
from planner.search.drafts import drafts
from planner.search.effort import Budget, Effort
from planner.search.rollouts import Draft, Follower, Rollouts
from planner.search.tuning import Tuning
from policies.policy import Plan, Policy
from policies.veteran import Veteran

_OUTLOOK_SHARE = 0.15
"""Of a printed plan's effort, what goes to quoting its odds on fresh dice."""
_LEAST_OUTLOOK = 20
_ROLLOUTS_A_DRAFT = 20
"""A small budget is spent on fewer drafts, since a handful of rollouts each would only pick noise."""
_PROBES = 8
_PROBING_SHARE = 0.08
_FRESH_STREAMS = 1 << 24


class Mastermind(Policy):
    def __init__(self, rules: Ruleset, seed: int, effort: Effort, tuning: Tuning | None = None) -> None:
        super().__init__(rules, seed)
        self.effort = effort
        self.tuning = tuning or Tuning()
        self.is_canny = True
        self._drafter = Veteran(rules, seed)
        self._rollouts = Rollouts(rules, seed, self.tuning)
        self._followers: dict[int, Follower] = {}
        self._covered: dict[int, int] = {}
        """For each unit that a plan is waiting on, the last round in which that plan holds."""

    def start(self, stream: i64) -> None:
        super().start(stream)
        self._covered.clear()

    def plan(self, state: State) -> Plan:
        budget = Budget(self.effort)
        units = self.rules.to_act(state)
        if not units:
            return Plan([])
        best = self._search(state, units[0].side, budget, 1 - _OUTLOOK_SHARE)
        outlook = self._outlook(state, units[0].side, best, budget)
        return Plan(best.orders, budget.rollouts, budget.seconds(), outlook)

    def pick(self, state: State, first: Unit) -> Unit:
        """Plans once for a group's turn or round, then carries that out and adapts it."""
        if first.group not in self._followers:
            self._followers[first.group] = Follower(self.rules, self.seed)
        follower = self._followers[first.group]
        if self._covered.get(first.index, -1) < state.round:
            follower.follow(self._search(state, first.side, Budget(self.effort), 1.0), state)
            for unit in self.rules.to_act(state):
                self._covered[unit.index] = state.round + (not unit.ready)
        return follower.pick(state, first)

    def order(self, state: State, unit: Unit) -> Order:
        self.pick(state, unit)
        self._covered[unit.index] = state.round
        return self._followers[unit.group].order(state, unit)

    def _search(self, state: State, side: int, budget: Budget, share: float) -> Draft:
        """Sequential halving. The first draft is the veteran's, so there is always a legal answer."""
        field = self._field(state, side, budget)
        stream = mix(self.draws, state.round << 8 | state.turn) >> 8
        stages = ceil(log2(len(field)))
        for stage in range(stages):
            until = budget.spent() + (share - budget.spent()) / (stages - stage)
            while count := budget.batch(len(field), until):
                if not self._try_all(state, side, field, stream, count, budget):
                    break
                stream += count
            field.sort(key=lambda draft: -draft.mean())
            del field[(len(field) + 1) // 2 :]
        return field[0]

    def _try_all(self, state: State, side: int, field: list[Draft], stream: int, count: int, budget: Budget) -> bool:
        """Roll every draft out on the same streams. If time runs out part way, none of these rollouts count."""
        before = [(draft.total, draft.tries) for draft in field]
        for draft in field:
            if budget.spent() >= 1:
                for undone, (total, tries) in zip(field, before, strict=True):
                    undone.total, undone.tries = total, tries
                return False
            self._rollouts.run(state, side, draft, stream, count)
            budget.rollouts += count
        return True

    def _field(self, state: State, side: int, budget: Budget) -> list[Draft]:
        field: dict[object, Draft] = {}
        most = 0
        for draft in drafts(self._drafter, state.copy(), budget, self.tuning):
            orders = frozenset(order.key() for order in draft.orders)
            field.setdefault((orders, draft.style.quarry, draft.loose and draft.name), draft)
            most = most or max(self._affordable(state, side, draft, budget) // _ROLLOUTS_A_DRAFT, 1)
            if len(field) >= most or budget.drafting_left() <= 0:
                break
        return list(field.values())

    def _affordable(self, state: State, side: int, draft: Draft, budget: Budget) -> int:
        """About how many rollouts the effort allows. Against the clock it times a few, since the first are slow."""
        if self.effort.rollouts is not None:
            return self.effort.rollouts
        probe, quickest = Draft(draft.name, draft.orders, draft.style, draft.loose), 1.0
        while probe.tries < _PROBES and budget.spent() < _PROBING_SHARE:
            before = budget.spent()
            self._rollouts.run(state, side, probe, probe.tries, 1)
            budget.rollouts += 1
            quickest = min(quickest, budget.spent() - before)
        return int((1 - budget.spent()) / max(2 * quickest, 1e-6))

    def _outlook(self, state: State, side: int, draft: Draft, budget: Budget) -> tuple[float, float, float] | None:
        """Quoted from fresh dice, since the winner of a search has been lucky on the search's own."""
        wins = fights = 0
        slowest = 0.0
        while budget.spent() + slowest < 1:
            before = budget.spent()
            wins += self._rollouts.wins(state, side, draft, _FRESH_STREAMS * 2 + fights)
            fights += 1
            budget.rollouts += 1
            slowest = max(slowest, budget.spent() - before) if self.effort.rollouts is None else 0.0
        return (wins / fights, *share_interval(wins, fights)) if fights >= _LEAST_OUTLOOK else None
