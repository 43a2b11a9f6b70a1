"""Plans that really differ from the chosen one, and what each would cost, on fresh dice that all of them share."""

from collections.abc import Iterable

from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.difficulty.intervals import lead_interval, share_interval
from planner.search.effort import SearchBudget
from planner.search.results import WinRate
from planner.search.rollouts import Ending
from planner.search.sharing import Endings, SharedRollouts
from planner.text.summary import summarize
from policies.policy import Plan

_LEAST_FIGHTS = 20


def unlike(rules: Ruleset, state: State, first: Plan, others: Iterable[Plan], count: int) -> list[Plan]:
    """The first `count` of `others` whose summary is new, both in its key and in its words."""
    found: list[Plan] = []
    summary = summarize(rules, state, first)
    seen: set[object] = {summary.key, summary.headline, _order_keys(first)}
    for plan in others if count else ():
        if _order_keys(plan) in seen:
            continue
        summary = summarize(rules, state, plan)
        if summary.key not in seen and summary.headline not in seen:
            found.append(plan)
            seen.update((summary.key, summary.headline, _order_keys(plan)))
            if len(found) == count:
                break
    return found


def _order_keys(plan: Plan) -> frozenset[object]:
    return frozenset(order.key() for order in plan.orders)


def weigh(
    rollouts: SharedRollouts, state: State, side: int, plans: list[Plan], budget: SearchBudget
) -> list[list[Ending]]:
    """Spend the rest of a budget on whole fights. The dice are fresh, since a search's winner was lucky on its own."""
    parts = rollouts.play(Endings(side, plans, budget, 1.0), state)
    return [[ending for part in parts for ending in part[place]] for place in range(len(plans))]


def win_rates(endings: list[list[Ending]]) -> list[WinRate]:
    """Each against the first. With too few fights to say anything, the list is empty."""
    return [_win_rate(endings[0], own) for own in endings] if len(endings[0]) >= _LEAST_FIGHTS else []


def best_first(endings: list[list[Ending]], may_lead: list[bool]) -> list[int]:
    """Which plans to offer, by number, so that none wins clearly more than the first.

    One that does takes the lead if it may, and if it also scores more. Otherwise it is left out.
    """
    if not win_rates(endings):
        return list(range(len(endings)))

    def beats(one: int, other: int) -> bool:
        return _win_rate(endings[other], endings[one]).cost_interval[1] < 0

    scores = [sum(ending[1] for ending in own) for own in endings]
    rivals = [one for one in range(len(endings)) if may_lead[one] and beats(one, 0)]
    first = max([0, *rivals], key=scores.__getitem__)
    return [first, *(one for one in range(len(endings)) if one != first and not beats(one, first))]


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
