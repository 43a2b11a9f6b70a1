"""Carrying out an order: the Move, the Action, and the rest of the Move."""

from typing import cast

from mypy_extensions import i64

from encounters.core.events import Moved
from encounters.core.orders import Order
from encounters.core.places import OUT_OF_REACH
from encounters.core.routes import Routes
from encounters.core.unit import GONE
from encounters.vagabond.actions import let_loose, pay_for, take, weakest_in_reach
from encounters.vagabond.clash import Clash
from encounters.vagabond.fight import FREE_ORDER, Being, Fight
from encounters.vagabond.footing import release, relocate
from encounters.vagabond.harm import leave
from encounters.vagabond.movement import STANDING_FEET, Stride, holder_of, open_onward, open_routes, will_stand
from encounters.vagabond.sheets import BREAKS_FREE, Act
from encounters.vagabond.statuses import cure, stand_up
from encounters.vagabond.strikes import can_target
from encounters.vagabond.terms import ARRIVES, INCAPACITATED, MOVES, PRONE, RESTRAINED
from encounters.vagabond.traits import Occasion
from encounters.vagabond.triggers import announce, fire
from encounters.vagabond.turns import call_next


def carry_out(fight: Fight, routes: Routes, stride: Stride, clash: Clash | None, order: Order) -> None:
    """With no `clash` it is a rehearsal: the moves are made and the costs paid, but nothing is rolled or set off."""
    being, is_real = fight.beings[order.unit], clash is not None
    act = cast("Act | None", order.action)
    if order.withdraws:
        fight.withdraw(being.group)
    if order.lets_go:
        for held in fight.beings:
            if holder_of(held) == being.index:
                release(fight, held)
        return
    if being.has(PRONE) and will_stand(being) and not (act is not None and act.takes_move):
        being.spent += STANDING_FEET
        stand_up(fight, being)
    if order.to != being.at:
        _walk(fight, routes, stride, being, order.to, order.dash, is_real)
    if being.winding and clash is not None and _can_act(being):
        let_loose(fight, clash, being)
    if act is None:
        being.actions = 0
    elif _can_act(being):
        pay_for(fight, being, act)
        if clash is not None:
            _act(fight, clash, being, act, order)
        elif act.onward == BREAKS_FREE:
            cure(fight, being, RESTRAINED)
    if order.end != being.at and _can_act(being):
        if act is not None and act.onward and act.onward != BREAKS_FREE:
            _leap(fight, open_onward(fight, routes, stride, being, act, being.at, 0), being, order.end, is_real)
        elif order.end != order.to:
            _walk(fight, routes, stride, being, order.end, order.dash, is_real)
    being.ready = being.actions > 0 and _can_act(being)
    if order.surrenders:
        fight.tell_surrender(being)
    if (order.leaves or order.surrenders) and being.at == order.end and not being.out:
        leave(fight, being, GONE)
    if fight.settings.hero_order != FREE_ORDER:
        call_next(fight, being.group)


def _can_act(being: Being) -> bool:
    return not being.out and not being.has(INCAPACITATED)


def _act(fight: Fight, clash: Clash, being: Being, act: Act, order: Order) -> None:
    """If it was stopped short, or its target has just fallen, it makes do with whoever is in reach."""
    target = fight.beings[order.target]
    if (being.at == order.to and not target.out) or can_target(fight, being, act, being.at, target):
        take(fight, clash, being, act, target, order.aim)
        return
    for other in weakest_in_reach(fight, being, act, being.at, target, 1):
        take(fight, clash, being, act, other, other.at)


def _walk(fight: Fight, routes: Routes, stride: Stride, being: Being, place: i64, rush: bool, is_real: bool) -> None:
    if is_real and fight.heeds(being, MOVES):
        occasion = Occasion(being, being, None)
        occasion.aim = place
        fire(fight, being, MOVES, being, occasion)
        if occasion.negated or being.out:
            return
    feet = open_routes(fight, routes, stride, being, being.at, 0, rush).cost(place)
    if feet != OUT_OF_REACH:
        being.spent += feet
        being.moved += feet
        _arrive(fight, routes, being, place, is_real)


def _leap(fight: Fight, routes: Routes, being: Being, place: i64, is_real: bool) -> None:
    if routes.cost(place) != OUT_OF_REACH:
        being.spent = OUT_OF_REACH
        if being.has(RESTRAINED):
            release(fight, being)
        _arrive(fight, routes, being, place, is_real)


def _arrive(fight: Fight, routes: Routes, being: Being, place: i64, is_real: bool) -> None:
    if not is_real:
        fight.put(being, place)
        return
    if fight.sink is not None:
        fight.sink.append(Moved(being.index, tuple(routes.path(place))))
    relocate(fight, being, place)
    if not being.out:
        announce(fight, being, ARRIVES)
