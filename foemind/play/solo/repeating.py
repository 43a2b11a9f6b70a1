"""A hero's last attack again. The player is not shown its risks, so it is made only if it has no new one."""

from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from foemind.play.choices import Choice, approach, friends_struck, order_of, reaches, risks_of
from foemind.play.session import Refused
from planner.text.english import listing
from planner.text.orders import name_of


def repeated(rules: Ruleset, state: State, last: Choice, accepted: list[str]) -> Order | str:
    """The order, or else why there is none. `accepted` are the risks that the player was shown with `last`."""
    try:
        same = order_of(state, last)
    except Refused:  # An edit has taken its action or its target away.
        return ""
    unit, action, target = state.units[same.unit], same.action, state.units[same.target]
    if action is None or target.out or not rules.can_use(state, unit, action):
        return ""
    nearest = approach(rules, state, unit, action, target, same.aim)
    orders = [order for order in (nearest, same) if order is not None and reaches(rules, state, order)]
    if not orders:
        return f"{action.name} at {last.aim} cannot catch {name_of(state, target)}" if last.aim else ""
    objections = [_objection(rules, state, order, accepted) for order in orders]
    return orders[objections.index("")] if "" in objections else objections[0]


def _objection(rules: Ruleset, state: State, order: Order, accepted: list[str]) -> str:
    """A risk of staying where it is, such as treading water, needs accepting only once."""
    unit, action, target = state.units[order.unit], order.action, state.units[order.target]
    assert action is not None
    if friends := friends_struck(rules, state, order):
        return f"{action.name} would strike {listing(friends)}"
    stays = unit.at == order.to == order.end
    if risks := [risk for risk in risks_of(rules, state, order) if not (stays and risk in accepted)]:
        return f"{action.name} has a risk. {'. '.join(risks)}"
    feet = rules.routes(state, unit, False).cost(order.to)
    forecast = rules.forecast(state, unit, action, order.to, feet, target)
    if not forecast.most and not forecast.lands:
        return f"{action.name} would do nothing to {name_of(state, target)}"
    return ""
