"""Which orders of a plan would make a GM ask why."""

from collections.abc import Iterator

from encounters.core.board.places import SQUARE
from encounters.core.creature import AT_FOES, SINGLE, Unit
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from policies.moving import feet_to_nearest_enemy
from policies.policy import Plan
from policies.weights import SLIGHT_PERIL


def odd_units(rules: Ruleset, state: State, plan: Plan, natural: Plan) -> frozenset[int]:
    """Those that, unlike in the natural plan, take no action, hang back, move twice or catch a friend."""
    plain = {order.unit: order for order in natural.orders}
    last = {order.unit: order for order in plan.orders}
    odd = {unit for unit, order in last.items() if _is_odd(state, order, plain[unit])}
    return frozenset(odd | _catching_friends(rules, state, plan) - _catching_friends(rules, state, natural))


def has_barred_friendly_fire(rules: Ruleset, state: State, plan: Plan, natural: Plan) -> bool:
    """Whether it catches a friend that the natural plan does not, under a doctrine that never would."""
    if state.doctrines[state.units[natural.orders[0].unit].group].friendly_fire:
        return False
    return not _catching_friends(rules, state, plan) <= _catching_friends(rules, state, natural)


def has_barred_risk(rules: Ruleset, state: State, plan: Plan, natural: Plan) -> bool:
    """Whether one who values its life is hurt more on its way than in the natural plan, as by an opportunity attack."""
    if not state.doctrines[state.units[natural.orders[0].unit].group].values_its_life():
        return False
    risky = {unit: hp for unit, hp in _perils(rules, state, plan).items() if hp > SLIGHT_PERIL}
    usual = _perils(rules, state, natural) if risky else {}
    return any(hp > usual[unit] + SLIGHT_PERIL for unit, hp in risky.items())


def _in_turn(rules: Ruleset, state: State, plan: Plan) -> Iterator[tuple[State, Unit, Order]]:
    """Each order, with the position in which it is given."""
    trial = state.copy()
    for order in plan.orders:
        unit = trial.units[order.unit]
        if not unit.ready:
            rules.give_turn(trial, unit)
        yield trial, unit, order
        rules.rehearse(trial, order)


def _perils(rules: Ruleset, state: State, plan: Plan) -> dict[int, float]:
    perils = {order.unit: 0.0 for order in plan.orders}
    for trial, unit, order in _in_turn(rules, state, plan):
        perils[order.unit] += rules.estimates.peril(trial, unit, order)
    return perils


def _is_odd(state: State, order: Order, plain: Order) -> bool:
    unit = state.units[order.unit]
    is_further = feet_to_nearest_enemy(state, unit, order.end) > feet_to_nearest_enemy(state, unit, plain.end) + SQUARE
    if order.action is None:
        return plain.action is not None or is_further
    return order.end != order.to and (plain.end == plain.to or is_further)


def _catching_friends(rules: Ruleset, state: State, plan: Plan) -> set[int]:
    blasts = [o for o in plan.orders if o.action and o.action.shape != SINGLE and o.action.aimed_at == AT_FOES]
    return {
        order.unit
        for trial, unit, order in (_in_turn(rules, state, plan) if blasts else ())
        if order in blasts and any(other.side == unit.side for other in rules.targets(trial, unit, order))
    }
