"""Plans that really differ from the chosen one, and what each would cost, on fresh dice that all of them share."""

from collections.abc import Iterable

from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.difficulty.intervals import lead_interval, share_interval
from planner.search.effort import SearchBudget
from planner.search.results import WinRate
from planner.search.rollouts import Ending, Rollouts
from planner.text.summary import summarize
from planner.workers import ForkedWorkers
from policies.policy import Plan

_LEAST_FIGHTS = 20
_FRESH_STREAMS = 1 << 25
_STREAMS_APART = 1 << 27
"""Worker n adds n times this to its streams of dice, so that no two play the same fight."""


def unlike(rules: Ruleset, state: State, first: Plan, others: Iterable[Plan], count: int) -> list[Plan]:
    """The first `count` of `others` whose summary is new."""
    found: list[Plan] = []
    seen: set[object] = {summarize(rules, state, first).key, _order_keys(first)}
    for plan in others if count else ():
        if _order_keys(plan) not in seen and (key := summarize(rules, state, plan).key) not in seen:
            found.append(plan)
            seen.update((key, _order_keys(plan)))
            if len(found) == count:
                break
    return found


def _order_keys(plan: Plan) -> frozenset[object]:
    return frozenset(order.key() for order in plan.orders)


def weigh(rollouts: Rollouts, state: State, side: int, plans: list[Plan], budget: SearchBudget) -> list[WinRate]:
    """Spend the rest of a budget on whole fights. The dice are fresh, since a search's winner was lucky on its own.

    With too few fights to say anything, the list is empty.
    """

    def play(worker: int, _: None) -> list[list[Ending]]:
        endings: list[list[Ending]] = [[] for _ in plans]
        played, slowest = 0, 0.0
        while (before := budget.spent()) + slowest < 1:
            fight, turn = divmod(played, len(plans))
            ending = rollouts.finish(state, side, plans[turn], _FRESH_STREAMS + worker * _STREAMS_APART + fight)
            if budget.is_late():
                break
            endings[turn].append(ending)
            played += 1
            budget.rollouts += 1
            slowest = max(slowest, budget.spent() - before) if budget.effort.rollouts is None else 0.0
        return [own[: len(endings[-1])] for own in endings]

    with ForkedWorkers(budget.extra_workers(), play) as workers:
        workers.start(None)
        endings = play(0, None)
        for more in workers.results():
            endings = [own + theirs for own, theirs in zip(endings, more, strict=True)]
            budget.rollouts += sum(map(len, more))
    return [_win_rate(endings[0], own) for own in endings] if len(endings[0]) >= _LEAST_FIGHTS else []


def _win_rate(first: list[Ending], own: list[Ending]) -> WinRate:
    pairs = [(theirs[0], ours[0]) for theirs, ours in zip(first, own, strict=True)]
    behind, ahead, fights = pairs.count((True, False)), pairs.count((False, True)), len(pairs)
    wins, score, hp_lost = map(sum, zip(*own, strict=True))
    return WinRate(
        wins / fights,
        share_interval(wins, fights),
        (behind - ahead) / fights,
        lead_interval(behind, ahead, fights),
        hp_lost / fights,
        ahead > behind or score > sum(ending[1] for ending in first),
    )
