"""The planner: draw up whole-group plans, try each on the same dice, and keep halving the field."""

from collections.abc import Iterable
from itertools import chain, takewhile
from math import ceil, log2

from mypy_extensions import i64

from encounters.core.creature import Unit
from encounters.core.dice import mix
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.search.alternatives import contrasts, pinned, unlike, weigh
from planner.search.candidates import options_for
from planner.search.doctrine_filter import in_character, may_solve
from planner.search.drafts import drafts, in_turn
from planner.search.effort import Effort, SearchBudget
from planner.search.endgame import Endgame, is_small
from planner.search.pins import Pins
from planner.search.results import SearchResult
from planner.search.rollouts import STREAMS_APART, Draft, Follower, Rollouts
from planner.workers import ForkedWorkers
from policies.perception import as_known
from policies.policy import Plan, Policy
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings, Style

_OUTLOOK_SHARE = 0.15
"""Of the effort, what goes to quoting each printed plan's odds on fresh dice..."""
_MOST_OUTLOOK = 0.6
"""...and to all of them."""
_ROLLOUTS_A_DRAFT = 20
"""A small budget is spent on fewer drafts, since a handful of rollouts each would only pick noise."""
_PROBES = 8
_PROBING_SHARE = 0.08

Stage = tuple[list[int], float]
"""Which drafts are left, and the share of the budget at which to stop."""
Scores = list[tuple[float, int]]
"""For each of those, a total and its number of rollouts."""


class Halving:
    """Sequential halving: every draft on the same dice, and the worse half dropped after each stage."""

    def __init__(
        self, rollouts: Rollouts, state: State, side: int, field: list[Draft], stream: int, budget: SearchBudget
    ) -> None:
        self._rollouts, self._state, self._side, self._field = rollouts, state, side, field
        self._stream, self._budget = stream, budget

    def run(self, share: float) -> tuple[Draft, list[Draft]]:
        """The best draft and then the others, best first, found within a share of the budget."""
        field, budget = self._field, self._budget
        left, stages = list(range(len(field))), ceil(log2(len(field)))
        beaten: list[int] = []
        with ForkedWorkers(budget.extra_workers() if stages else 0, self._play) as workers:
            for number in range(stages):
                stage = left, budget.spent() + (share - budget.spent()) / (stages - number)
                workers.start(stage)
                self._play(0, stage)
                for scores in workers.results():
                    for index, (total, tries) in zip(left, scores, strict=True):
                        field[index].total += total
                        field[index].tries += tries
                        budget.rollouts += tries
                left.sort(key=lambda index: -field[index].mean())
                beaten[:0] = left[(len(left) + 1) // 2 :]
                del left[(len(left) + 1) // 2 :]
        return field[left[0]], [field[index] for index in beaten]

    def _play(self, worker: int, stage: Stage) -> Scores:
        drafts, until = [self._field[index] for index in stage[0]], stage[1]
        before = _scores(drafts)
        while count := self._budget.batch(len(drafts), until):
            if not self._try_all(drafts, self._stream + worker * STREAMS_APART, count):
                break
            self._stream += count
        return [(one.total - total, one.tries - tries) for one, (total, tries) in zip(drafts, before, strict=True)]

    def _try_all(self, drafts: list[Draft], stream: int, count: int) -> bool:
        """If time runs out part way, none of these rollouts count."""
        before = _scores(drafts)
        for draft in drafts:
            self._rollouts.run(self._state, self._side, draft, stream, count)
            if self._budget.is_late():
                for undone, (total, tries) in zip(drafts, before, strict=True):
                    undone.total, undone.tries = total, tries
                return False
            self._budget.rollouts += count
        return True


def _scores(drafts: list[Draft]) -> Scores:
    return [(draft.total, draft.tries) for draft in drafts]


class Mastermind(Policy):
    def __init__(self, rules: Ruleset, seed: int, effort: Effort, settings: SearchSettings | None = None) -> None:
        super().__init__(rules, seed)
        self.effort = effort
        self.settings = settings or SearchSettings()
        self.spends_resources = True
        self._drafter = Veteran(rules, seed)
        self._rollouts = Rollouts(rules, seed, self.settings)
        self._fitter = Veteran(rules, seed)
        self._pins: Pins | None = None
        self._beaten: list[Draft] = []
        """The drafts that lost the last search, best first."""
        self._held: dict[int, str | None] = {}
        """Each group's formation on its last turn."""
        self._followers: dict[int, Follower] = {}
        self._covered: dict[int, int] = {}
        """For each unit that a plan is waiting on, the last round in which that plan holds."""

    def start(self, stream: i64) -> None:
        super().start(stream)
        self._covered.clear()
        self._held.clear()

    def plan(self, state: State) -> Plan:
        return self.search(state, 1).plans[0]

    def search(
        self, state: State, count: int, pins: Pins | None = None, given: Plan | None = None, if_time: bool = False
    ) -> SearchResult:
        """The best plan, or else the one `given`, and then others unlike it, up to `count` in all.

        With `if_time`, the others are given up once the time is spent.
        """
        budget, state = SearchBudget(self.effort), as_known(self.rules, state)
        units = self.rules.to_act(state)
        if not units:
            return SearchResult([Plan([])])
        self._pins, self._beaten, self._rollouts.deadline = pins, [], budget.deadline()
        share = 1 - min(count * _OUTLOOK_SHARE, _MOST_OUTLOOK)
        best = given or self._best_draft(state, units[0].side, budget, share).plan
        self._pins = None
        others: Iterable[Draft] = chain(self._beaten, contrasts(self._fitter, state, pins))
        if if_time:
            others = takewhile(lambda _: not budget.is_late(), () if budget.is_late() else others)
        plans = [best, *unlike(self.rules, state, best, (draft.plan for draft in others), count - 1)]
        win_rates = weigh(self._rollouts, state, units[0].side, plans, budget)
        return SearchResult(plans, win_rates, budget.rollouts, budget.seconds())

    def pick(self, state: State, first: Unit) -> Unit:
        """Plans once for a group's turn or round, then carries that out and adapts it."""
        if first.group not in self._followers:
            self._followers[first.group] = Follower(self.rules, self.seed)
        follower = self._followers[first.group]
        if self._covered.get(first.index, -1) < state.round:
            follower.follow(self._best_draft(state, first.side, SearchBudget(self.effort), 1.0).plan, state)
            for unit in self.rules.to_act(state):
                self._covered[unit.index] = state.round + (not unit.ready)
        return follower.pick(state, first)

    def order(self, state: State, unit: Unit) -> Order:
        self.pick(state, unit)
        self._covered[unit.index] = state.round
        return self._followers[unit.group].order(state, unit)

    def _best_draft(self, state: State, side: int, budget: SearchBudget, share: float) -> Draft:
        """The first draft is the veteran's, so there is always a legal answer."""
        self._rollouts.deadline = budget.deadline()
        solved = self._solved(state, side, budget)
        if solved is not None:
            return solved
        field, group = self._field(state, side, budget), self.rules.to_act(state)[0].group
        for draft in field:
            if draft.plan.formation is not None and draft.plan.formation.name == self._held.get(group):
                draft.bonus = self.settings.incumbent
        stream = mix(self.draws, state.round << 8 | state.turn) >> 8
        best, self._beaten = Halving(self._rollouts, state, side, field, stream, budget).run(share)
        self._held[group] = best.plan.formation_name()
        return best

    def _solved(self, state: State, side: int, budget: SearchBudget) -> Draft | None:
        """The exact best order of a side's last unit, if few enough positions are left."""
        own = [unit for unit in state.side(side) if not unit.out]
        if not self.settings.endgame or self._pins is not None or state.is_scripted or not is_small(state):
            return None
        if len(own) != 1 or not own[0].ready or state.broken[own[0].group] or not may_solve(state, own[0].group):
            return None
        self._fitter.scorer.style = Style()
        endgame = Endgame(
            self._fitter, side, lambda now, unit: [one.order for one in options_for(self._fitter, now, unit)]
        )
        if not endgame.solve(state, budget.allows_steps):
            return None
        order, worth = max(endgame.worths(state), key=lambda pair: pair[1])
        return Draft("endgame", Plan(in_turn(self._fitter, state, [order]))) if worth > 0 else None

    def _field(self, state: State, side: int, budget: SearchBudget) -> list[Draft]:
        field: dict[object, Draft] = {}
        most = 0
        for draft in in_character(state, drafts(self._drafter, state.copy(), budget, self.settings)):
            if self._pins is not None and not pinned(self._pins, self._fitter, state, draft):
                continue
            plan = draft.plan
            orders = frozenset(order.key() for order in plan.orders)
            field.setdefault(
                (orders, plan.style.focus_target, plan.orders_are_forecast and draft.name, plan.formation_name()), draft
            )
            most = most or max(self._affordable(state, side, draft, budget) // _ROLLOUTS_A_DRAFT, 1)
            if len(field) >= most or budget.drafting_left() <= 0:
                break
        if not field and self._pins is not None:
            return [Draft("veteran", Plan(self._pins.fit(state, Veteran(self.rules, self.seed))))]
        return list(field.values())

    def _affordable(self, state: State, side: int, draft: Draft, budget: SearchBudget) -> int:
        """About how many rollouts the effort allows. Against the clock it times a few, since the first are slow."""
        if self.effort.rollouts is not None:
            return self.effort.rollouts
        probe, quickest = Draft(draft.name, draft.plan), 1.0
        while probe.tries < _PROBES and budget.spent() < _PROBING_SHARE:
            before = budget.spent()
            self._rollouts.run(state, side, probe, probe.tries, 1)
            budget.rollouts += 1
            quickest = min(quickest, budget.spent() - before)
        return int((1 + budget.extra_workers()) * (1 - budget.spent()) / max(2 * quickest, 1e-6))
