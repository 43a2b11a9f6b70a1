"""The planner. The natural plan stands until another is shown, on the same dice, to be worth the change."""

from collections.abc import Iterable
from itertools import chain, islice, takewhile

from mypy_extensions import i64

from encounters.core.creature import Unit
from encounters.core.dice import mix
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.search.alternatives import best_first, unlike, weigh, win_rates
from planner.search.candidates import options_for
from planner.search.doctrine_filter import may_solve
from planner.search.drafts import Drafter
from planner.search.effort import Effort, SearchBudget
from planner.search.endgame import Endgame, is_small
from planner.search.pins import Pins
from planner.search.race import Race
from planner.search.results import SearchResult
from planner.search.sharing import SharedRollouts
from policies.follower import Follower
from policies.perception import as_known
from policies.policy import Plan, Policy, Stance
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings, Style

_OUTLOOK_SHARE = 0.15
"""Of the effort, what goes to quoting each printed plan's odds on fresh dice..."""
_MOST_OUTLOOK = 0.6
"""...and to all of them."""
_RACES = (0.65, 0.92)
"""The share of the search by which each race ends: of whole plans, and then of changes to the best. What is left goes
to trying its odd orders against their plain forms."""
_ROLLOUTS_A_DRAFT = 30
"""A small budget is spent on fewer drafts, since a handful of rollouts each would only pick noise."""
_MOST_DRAFTS = 32
_NEAR_BEST = 3
"""How many of a race's best are crossed with one another for the next."""
_PROBES = 8
_PROBING_SHARE = 0.08


class Mastermind(Policy):
    def __init__(self, rules: Ruleset, seed: int, effort: Effort, settings: SearchSettings | None = None) -> None:
        super().__init__(rules, seed)
        self.effort = effort
        self.settings = settings or SearchSettings()
        self.spends_resources = True
        self._veteran = Veteran(rules, seed)
        self._rollouts = SharedRollouts(rules, seed, self.settings)
        self._previous: dict[int, Plan] = {}
        """Each group's plan on its last turn."""
        self._followers: dict[int, Follower] = {}
        self._covered: dict[int, int] = {}
        """For each unit that a plan is waiting on, the last round in which that plan holds."""

    def start(self, stream: i64) -> None:
        super().start(stream)
        self._covered.clear()
        self._previous.clear()

    def plan(self, state: State) -> Plan:
        return self.search(state, 1).plans[0]

    def search(
        self,
        state: State,
        count: int,
        pins: Pins | None = None,
        given: Plan | None = None,
        if_time: bool = False,
        previous: Plan | None = None,
        stance: Stance | None = None,
    ) -> SearchResult:
        """The best plan, or else the one `given`, and then others unlike it, up to `count` in all.

        With `if_time`, the others are given up once the time is spent. The style and the formation of the group's
        `previous` plan need no margin to be kept. Every plan, and its rollouts, keep to the `stance`.
        """
        budget, state = SearchBudget(self.effort), as_known(self.rules, state)
        units = self.rules.to_act(state)
        if not units:
            return SearchResult([Plan([])])
        drafter = Drafter(self._veteran, state, budget, self.settings, pins, previous, stance)
        share = 1 - min(count * _OUTLOOK_SHARE, _MOST_OUTLOOK)
        best, *beaten = [given] if given else self._ranked(state, drafter, budget, share)
        others: Iterable[Plan] = chain(beaten, drafter.contrasts())
        if if_time:
            others = takewhile(lambda _: not budget.is_late(), () if budget.is_late() else others)
        plans = [best, *unlike(self.rules, state, best, others, count - 1)]
        endings = weigh(self._rollouts, state, units[0].side, plans, budget)
        if given is None:
            offered = best_first(endings, [any(plan is tried for tried in beaten) for plan in plans])
            plans, endings = [plans[one] for one in offered], [endings[one] for one in offered]
        return SearchResult(plans, win_rates(endings), budget.rollouts, budget.seconds())

    def pick(self, state: State, first: Unit) -> Unit:
        """Plans once for a group's turn or round, then carries that out and adapts it."""
        if first.group not in self._followers:
            self._followers[first.group] = Follower(self.rules, self.seed)
        follower = self._followers[first.group]
        if self._covered.get(first.index, -1) < state.round:
            budget = SearchBudget(self.effort)
            drafter = Drafter(self._veteran, state, budget, self.settings, None, self._previous.get(first.group))
            plan = self._previous[first.group] = self._ranked(state, drafter, budget, 1.0)[0]
            follower.follow(plan, state)
            for unit in self.rules.to_act(state):
                self._covered[unit.index] = state.round + (not unit.ready)
        return follower.pick(state, first)

    def order(self, state: State, unit: Unit) -> Order:
        self.pick(state, unit)
        self._covered[unit.index] = state.round
        return self._followers[unit.group].order(state, unit)

    def _ranked(self, state: State, drafter: Drafter, budget: SearchBudget, share: float) -> list[Plan]:
        """The plans that were tried, best first."""
        side, best = self.rules.to_act(state)[0].side, drafter.natural
        if (
            drafter.pins is None
            and drafter.stance is None
            and (solved := self._solved(state, side, budget)) is not None
        ):
            return [drafter.plan_with([solved])]
        if not drafter.has_choices:
            return [best.plan]
        stream = mix(self.draws, state.round << 8 | state.turn) >> 8
        race = Race(self._rollouts, state, side, stream, budget, self.settings)
        affordable = share * self._affordable(state, side, best.plan, budget) / _ROLLOUTS_A_DRAFT
        ranked, began = [best], 0.0
        for until in _RACES if self.settings.variations else _RACES[-1:]:
            most = min(max(int(affordable * (until - began)), 1), _MOST_DRAFTS)
            challengers = drafter.variations(ranked) if began else drafter.rivals()
            raced = race.run(ranked[0], list(islice(challengers, most)), share * until)
            ranked, began = [*raced[:_NEAR_BEST], *ranked, *raced], until
        best = race.run(ranked[0], list(drafter.plain_forms(ranked[0])), share)[0]
        return [draft.plan for draft in dict.fromkeys([best, *ranked])]

    def _solved(self, state: State, side: int, budget: SearchBudget) -> Order | None:
        """The exact best order of a side's last unit, if few enough positions are left."""
        own = [unit for unit in state.side(side) if not unit.out]
        if not self.settings.endgame or state.is_scripted or not is_small(state):
            return None
        if len(own) != 1 or not own[0].ready or state.broken[own[0].group] or not may_solve(state, own[0].group):
            return None
        veteran = self._veteran
        veteran.scorer.style = Style()
        endgame = Endgame(veteran, side, lambda now, unit: [one.order for one in options_for(veteran, now, unit)])
        if not endgame.solve(state, budget.allows_steps):
            return None
        order, worth = max(endgame.worths(state), key=lambda pair: pair[1])
        return order if worth > 0 else None

    def _affordable(self, state: State, side: int, plan: Plan, budget: SearchBudget) -> int:
        """About how many rollouts the effort allows. Against the clock it times a few, since the first are slow."""
        if self.effort.rollouts is not None:
            return self.effort.rollouts
        quickest, self._rollouts.own.deadline = 1.0, budget.deadline()
        for probe in takewhile(lambda _: budget.spent() < _PROBING_SHARE, range(_PROBES)):
            before = budget.spent()
            self._rollouts.own.score(state, side, plan, probe)
            budget.rollouts += 1
            quickest = min(quickest, budget.spent() - before)
        return int(self._rollouts.processes(budget) * (1 - budget.spent()) / max(2 * quickest, 1e-6))
