"""Plans that really differ from the chosen one, and what each would cost, on fresh dice that all of them share."""

from collections.abc import Iterable, Iterator

from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.difficulty.intervals import lead_interval, share_interval
from planner.search.effort import SearchBudget
from planner.search.pins import PinError, Pins
from planner.search.results import WinRate
from planner.search.rollouts import STREAMS_APART, Draft, Rollouts
from planner.text.summary import summarize
from planner.workers import ForkedWorkers
from policies.policy import Plan
from policies.veteran.policy import Veteran
from policies.weights import SINGLE_MINDED, TIMID, Style

_LEAST_FIGHTS = 20
_FRESH_STREAMS = 1 << 25
_MOST_FOCUS_TARGETS = 8


def pinned(pins: Pins, veteran: Veteran, state: State, draft: Draft) -> Draft | None:
    """The draft with the pins in it, unless it leaves no room for one."""
    plan = draft.plan
    veteran.scorer.style = plan.style
    veteran.scorer.forget()
    ends = {order.unit: order.end for order in plan.orders}
    places = {(order.unit, order.end) for order in plan.orders}
    try:
        plan.orders = pins.fit(state, veteran, [] if plan.orders_are_forecast else plan.orders)
    except PinError:
        return None
    finally:
        veteran.scorer.forget()
    plan.orders_are_forecast = False
    now = [(order.unit, order.end) for order in plan.orders]
    if places != set(now) or ends != dict(now):
        plan.formation, draft.bonus = None, 0.0
    return draft


def contrasts(veteran: Veteran, state: State, pins: Pins | None) -> Iterator[Draft]:
    """Blunt plans, for when the search's own are all alike: all on one enemy, standing fast, and falling back."""
    for draft in _simple_plans(veteran, state):
        if pins is None or pinned(pins, veteran, state, draft):
            yield draft


def _simple_plans(veteran: Veteran, state: State) -> Iterator[Draft]:
    rules = veteran.rules
    units = rules.to_act(state)
    if state.broken[units[0].group]:
        return
    enemies = [enemy for enemy in state.enemies(units[0]) if not enemy.out and not state.is_forbidden(units[0], enemy)]
    for enemy in sorted(enemies, key=lambda enemy: -veteran.scorer.cost_per_hp(enemy))[:_MOST_FOCUS_TARGETS]:
        veteran.scorer.style = Style(focus_target=enemy.index, focus_weight=SINGLE_MINDED)
        yield Draft("focus", Plan(veteran.plan(state).orders, Style(focus_target=enemy.index)))
    for falls_back in (True, False):
        veteran.scorer.style = TIMID
        trial, orders = state.copy(), []
        for unit in rules.to_act(trial):
            if not unit.ready:
                rules.give_turn(trial, unit)
            moves = falls_back and unit.ready
            orders.append(veteran.positioning.shelter(trial, unit) if moves else Order(unit.index, unit.at))
            rules.rehearse(trial, orders[-1])
        yield Draft("withdraw" if falls_back else "hold", Plan(orders))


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

    def play(worker: int, _: None) -> list[list[bool]]:
        won: list[list[bool]] = [[] for _ in plans]
        played, slowest = 0, 0.0
        while (before := budget.spent()) + slowest < 1:
            fight, turn = divmod(played, len(plans))
            is_won = rollouts.wins(state, side, plans[turn], _FRESH_STREAMS + worker * STREAMS_APART + fight)
            if budget.is_late():
                break
            won[turn].append(is_won)
            played += 1
            budget.rollouts += 1
            slowest = max(slowest, budget.spent() - before) if budget.effort.rollouts is None else 0.0
        return [own[: len(won[-1])] for own in won]

    with ForkedWorkers(budget.extra_workers(), play) as workers:
        workers.start(None)
        won = play(0, None)
        for more in workers.results():
            won = [own + theirs for own, theirs in zip(won, more, strict=True)]
            budget.rollouts += sum(map(len, more))
    return [_win_rate(won[0], own) for own in won] if len(won[0]) >= _LEAST_FIGHTS else []


def _win_rate(first: list[bool], own: list[bool]) -> WinRate:
    pairs = list(zip(first, own, strict=True))
    behind, ahead, fights = pairs.count((True, False)), pairs.count((False, True)), len(pairs)
    wins = sum(own)
    return WinRate(
        wins / fights, share_interval(wins, fights), (behind - ahead) / fights, lead_interval(behind, ahead, fights)
    )
