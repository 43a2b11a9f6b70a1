"""Whole-group plans to choose among: the veteran's in several styles, and the solver's for several intents."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from encounters.core.creature import Unit
from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from planner.search.allocation import Intent, SlotsToFill, allocate, in_sequence, merit
from planner.search.candidates import Option, options_for
from planner.search.effort import SearchBudget
from planner.search.formation_orders import SlotOptions, formed
from planner.search.formations import FormationFinder
from planner.search.rollouts import Draft
from policies.policy import Plan
from policies.veteran.advancing import goes_overboard
from policies.veteran.policy import Veteran
from policies.weights import BOLD, PATIENCE, RESERVE_PULL, SHARED_BLOWS, SLOT_PULL, TIMID, WARY, SearchSettings, Style

_FOCUS_TARGETS = 3
_PLAIN = Style()


def drafts(veteran: Veteran, state: State, budget: SearchBudget, settings: SearchSettings) -> Iterator[Draft]:
    """The veteran's own plan comes first, and the rest in order of promise, so the caller can stop at any point."""
    units = veteran.rules.to_act(state)
    plain = _styled(veteran, state, _PLAIN)
    yield Draft("veteran", plain)
    if not units or state.broken[units[0].group] or any(order.withdraws for order in plain.orders):
        return
    focus_styles = [replace(_PLAIN, focus_target=enemy.index) for enemy in _focus_targets(veteran, state, units[0])]
    for name, style in [("bold", BOLD), ("wary", WARY), *(("focus", style) for style in focus_styles)]:
        yield Draft(name, _styled(veteran, state, style))

    veteran.scorer.style = _PLAIN
    options: list[list[Option]] = []
    trial = state.copy()
    for index in [unit.index for unit in units]:
        unit = trial.units[index]
        if not unit.ready:
            veteran.rules.give_turn(trial, unit)
        if budget.drafting_left() <= 0:
            return
        if unit.ready:
            own = options_for(veteran, trial, unit)
            options.append([option for option in own if not goes_overboard(veteran.rules, trial, option.order)])
    if settings.solver and options:
        solved = _solved(veteran, state, trial, options, focus_styles, budget)
        yield from islice(solved, 1)
        if settings.formations:
            yield from _formations(veteran, state, trial, options, plain, budget, settings)
        yield from solved
    veteran.scorer.style = _PLAIN
    for order in islice(_variations(trial, veteran, plain, options), settings.variations):
        orders = [order if kept.unit == order.unit else kept for kept in plain.orders]
        yield Draft("variation", Plan(in_turn(veteran, state, orders)))


def _solved(
    veteran: Veteran,
    state: State,
    trial: State,
    options: list[list[Option]],
    focus_styles: list[Style],
    budget: SearchBudget,
) -> Iterator[Draft]:
    intents = [
        Intent("press", _PLAIN),
        *(Intent("focus", style) for style in focus_styles),
        Intent("strike and fall back", WARY),
        Intent("share the blows", _PLAIN, overkill=SHARED_BLOWS),
        Intent("hold", _PLAIN, stands_fast=True),
        Intent("withdraw", TIMID),
    ]
    pressed: list[Option] = []
    for intent in intents:
        if pressed and _repeats(trial, intent, options, pressed):
            continue
        if budget.drafting_left() <= 0:
            return
        veteran.scorer.style = intent.style
        chosen = allocate(trial, veteran.scorer, options, intent, max(budget.drafting_left(), 0.0))
        if intent is intents[0]:
            pressed = chosen
        if chosen:
            orders = in_turn(veteran, state, [option.order for option in in_sequence(chosen)])
            yield Draft(intent.name, Plan(orders, Style(focus_target=intent.style.focus_target)))


def _repeats(state: State, intent: Intent, options: list[list[Option]], pressed: list[Option]) -> bool:
    """Whether an intent could only choose as pressing the attack did."""
    focus_target = intent.style.focus_target
    if focus_target != NOBODY:
        able = {option.order.unit for own in options for option in own if focus_target in option.wounds}
        return able <= {option.order.unit for option in pressed if focus_target in option.wounds}
    if intent.overkill < 1:
        dealt = {target: sum(o.wounds.get(target, 0.0) for o in pressed) for one in pressed for target in one.wounds}
        return all(mean <= intent.overkill * int(state.units[target].hp) for target, mean in dealt.items())
    if intent.stands_fast:
        return all(option.order.to == option.end == state.units[option.order.unit].at for option in pressed)
    return not any(option.exposure for option in pressed)


def _formations(
    veteran: Veteran,
    state: State,
    trial: State,
    options: list[list[Option]],
    plain: Plan,
    budget: SearchBudget,
    settings: SearchSettings,
) -> Iterator[Draft]:
    """One draft for each formation on offer that the group can really take up this turn."""
    scorer, group = veteran.scorer, trial.units[options[0][0].order.unit].group
    scorer.style = _PLAIN
    usual = {order.unit: order.end for order in plain.orders}
    ends = {}
    for own in options:
        acts = sorted((option for option in own if option.order.action), key=lambda o: -merit(trial, scorer, o))
        ends[own[0].order.unit] = [usual[own[0].order.unit], *(option.end for option in acts)]
    slot_options = SlotOptions(veteran, state, trial, options)
    for layout in FormationFinder(scorer, trial, group, ends).layouts():
        if budget.drafting_left() <= 0:
            return
        offers, least = slot_options.offers(layout)
        if not any(offers) or len({option.slot for own in offers for option in own if option.counts}) < least:
            continue
        to_fill = SlotsToFill(offers, least, layout.pivot, RESERVE_PULL if layout.has_reserve else SLOT_PULL)
        chosen = allocate(trial, scorer, options, Intent(layout.name, _PLAIN), max(budget.drafting_left(), 0), to_fill)
        is_stalling = state.round - state.last_harm > PATIENCE and not any(option.wounds for option in chosen)
        if not chosen or (layout.waits and is_stalling):
            continue
        orders = in_turn(veteran, state, [option.order for option in in_sequence(chosen)])
        is_on_enemy = layout.pivot != NOBODY and state.units[layout.pivot].group != group
        formation = formed(veteran.rules, state, layout, orders)
        if formation is not None:
            draft = Draft(
                layout.name, Plan(orders, Style(focus_target=layout.pivot) if is_on_enemy else _PLAIN, formation)
            )
            draft.bonus = settings.incumbent * layout.is_formed(state)
            yield draft
            scorer.style = _PLAIN


def _variations(state: State, veteran: Veteran, plan: Plan, options: list[list[Option]]) -> Iterator[Order]:
    """Other orders for one unit at a time: each unit's best in turn, and a new target or action before a new square."""
    given = {order.key() for order in plan.orders}
    queues = []
    for own in options:
        ranked = sorted(own, key=lambda option: -merit(state, veteran.scorer, option))
        orders = [option.order for option in ranked if option.order.key() not in given]
        firsts = {(order.target, order.action, order.to == order.end, order.dash): order for order in reversed(orders)}
        queues.append(sorted(orders, key=lambda order: order not in firsts.values()))
    return (order for rank in zip_longest(*queues) for order in rank if order is not None)


def _styled(veteran: Veteran, state: State, style: Style) -> Plan:
    veteran.scorer.style = style
    return Plan(veteran.plan(state).orders, style, orders_are_forecast=True)


def _focus_targets(veteran: Veteran, state: State, unit: Unit) -> list[Unit]:
    """The enemies whose loss would hurt most for the work."""
    enemies = [enemy for enemy in state.enemies(unit) if not enemy.out]
    enemies.sort(key=lambda enemy: -veteran.scorer.cost_per_hp(enemy))
    return enemies[:_FOCUS_TARGETS] if len(enemies) > 1 else []


def _free_action(veteran: Veteran, state: State, unit: Unit, wished: Order | None) -> Order | None:
    """One that the veteran would take first, if it costs the wished order nothing."""
    if wished is None or not unit.ready or not any(action.is_free for action in unit.creature.options):
        return None
    order = veteran.order(state, unit)
    if order.action is None or not order.action.is_free or order.to != unit.at:
        return None
    stays = wished.to == wished.end == unit.at and wished.action is not None
    return order if stays or not order.action.takes_move else None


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
            order = _free_action(veteran, trial, unit, wishes.get(unit.index)) or wishes.pop(unit.index, None)
            if not unit.ready:
                order = Order(unit.index, unit.at)
            elif order is None or rules.refusal(trial, order):
                order = veteran.order(trial, unit)
            orders.append(order)
            veteran.expect(trial, order)
            rules.rehearse(trial, order)
            if not unit.ready:
                break
    veteran.scorer.forget()
    return orders
