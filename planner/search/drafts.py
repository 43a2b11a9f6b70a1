"""Whole-group plans to choose among: the veteran's in several styles, and the solver's for several intents."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from encounters.core.orders import Order
from encounters.core.state import State
from encounters.core.unit import Unit
from planner.search.allocation import Intent, allocate, merit, place_in_turn
from planner.search.candidates import Option, options_for
from planner.search.effort import Budget
from planner.search.rollouts import Draft
from planner.search.tuning import Tuning
from policies.style import Style
from policies.veteran import Veteran

_QUARRIES = 3
_PLAIN = Style()
_BOLD = Style(caution=0.0, stalks=False)
_WARY = Style(caution=0.8)
_TIMID = Style(caution=3.0)


def drafts(veteran: Veteran, state: State, budget: Budget, tuning: Tuning) -> Iterator[Draft]:
    """The veteran's own plan comes first, and the rest in order of promise, so the caller can stop at any point."""
    units = veteran.rules.to_act(state)
    plain = _styled(veteran, state, "veteran", _PLAIN)
    yield plain
    if not units or state.broken[units[0].group]:
        return
    quarries = [replace(_PLAIN, quarry=enemy.index) for enemy in _quarries(veteran, state, units[0])]
    for name, style in [("bold", _BOLD), ("wary", _WARY), *(("focus", style) for style in quarries)]:
        yield _styled(veteran, state, name, style)

    veteran.judge.style = _PLAIN
    options: list[list[Option]] = []
    trial = state.copy()
    for index in [unit.index for unit in units]:
        unit = trial.units[index]
        if not unit.ready:
            veteran.rules.give_turn(trial, unit)
        if budget.drafting_left() <= 0:
            return
        if unit.ready:
            options.append(options_for(veteran, trial, unit))
    intents = [
        Intent("press", _PLAIN),
        *(Intent("focus", style) for style in quarries),
        Intent("strike and fall back", _WARY),
        Intent("spread", _PLAIN, overkill=0.6),
        Intent("hold", _PLAIN, stands_fast=True),
        Intent("withdraw", _TIMID),
    ]
    for intent in intents if tuning.solver else []:
        veteran.judge.style = intent.style
        chosen = allocate(trial, veteran.judge, options, intent, max(budget.drafting_left(), 0.0))
        if chosen:
            style = replace(_PLAIN, quarry=intent.style.quarry)
            orders = [option.order for option in sorted(chosen, key=place_in_turn)]
            yield Draft(intent.name, in_turn(veteran, state, orders), style, False)
    veteran.judge.style = _PLAIN
    for order in islice(_departures(trial, veteran, plain, options), tuning.variations):
        orders = [order if kept.unit == order.unit else kept for kept in plain.orders]
        yield Draft("variation", in_turn(veteran, state, orders), _PLAIN, False)


def _departures(state: State, veteran: Veteran, draft: Draft, options: list[list[Option]]) -> Iterator[Order]:
    """Other orders for one unit at a time: each unit's best in turn, and a new target or manner before a new square."""
    given = {order.key() for order in draft.orders}
    queues = []
    for own in options:
        ranked = sorted(own, key=lambda option: -merit(state, veteran.judge, option))
        orders = [option.order for option in ranked if option.order.key() not in given]
        firsts = {(order.target, order.to == order.end, order.dash): order for order in reversed(orders)}
        queues.append(sorted(orders, key=lambda order: order not in firsts.values()))
    return (order for rank in zip_longest(*queues) for order in rank if order is not None)


def _styled(veteran: Veteran, state: State, name: str, style: Style) -> Draft:
    veteran.judge.style = style
    return Draft(name, veteran.plan(state).orders, style, True)


def _quarries(veteran: Veteran, state: State, unit: Unit) -> list[Unit]:
    """The enemies whose loss would hurt most for the work."""
    enemies = [enemy for enemy in state.enemies(unit) if not enemy.out]
    enemies.sort(key=lambda enemy: -veteran.judge.frailty(enemy))
    return enemies[:_QUARRIES] if len(enemies) > 1 else []


def in_turn(veteran: Veteran, state: State, wished: list[Order]) -> list[Order]:
    """Put the orders in turn and rehearse them. One that an earlier order has spoiled is decided afresh."""
    rules, trial = veteran.rules, state.copy()
    wishes = {order.unit: order for order in wished if order.action is None or not order.action.is_free}
    rank = {unit: place for place, unit in enumerate(wishes)}
    orders: list[Order] = []
    for unit in sorted(rules.to_act(trial), key=lambda unit: rank.get(unit.index, 0) if unit.ready else len(rank)):
        if not unit.ready:
            rules.give_turn(trial, unit)
        while True:
            order = wishes.pop(unit.index, None)
            if not unit.ready:
                order = Order(unit.index, unit.at)
            elif order is None or rules.refusal(trial, order):
                order = veteran.order(trial, unit)
            orders.append(order)
            veteran.expect(trial, order)
            rules.rehearse(trial, order)
            if not unit.ready:
                break
    veteran.judge.forget()
    return orders
