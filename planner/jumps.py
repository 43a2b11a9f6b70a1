"""Where a unit can get to only by an action that moves it: a Jump or a teleport."""

from collections.abc import Collection
from typing import NamedTuple

from encounters.core.orders import Order
from encounters.core.places import altitude
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.core.unit import Unit
from planner.prospects import costs


class Jump(NamedTuple):
    action: str
    start: int
    """Where it moves to before it takes the action."""
    feet: int
    """Of that move and the jump together."""
    risks: list[str]


def jumps(rules: Ruleset, state: State, unit: Unit, walkable: Collection[int]) -> dict[int, Jump]:
    """The shortest to each place that is not `walkable`, for a ready unit."""
    best: dict[int, tuple[int, Order]] = {}
    # Starts in the air are left out: a flier has thousands, and can Rush to nearly all that they lead to.
    starts = {place: feet for place, feet in costs(rules, state, unit, False).items() if altitude(place) == 0}
    starts[unit.at] = 0
    for action in unit.creature.options:
        if not action.carries or not rules.can_use(state, unit, action):
            continue
        for start, walked in sorted(starts.items(), key=lambda one: one[1]):
            order = Order(unit.index, start, action, unit.index)
            if rules.refusal(state, order):
                continue
            routes = rules.routes_after(state, unit, order, walked)
            for end in routes.places():
                if end == unit.at or end in walkable:
                    continue
                feet = walked + routes.cost(end)
                if end not in best or feet < best[end][0]:
                    best[end] = feet, order.copy()
                    best[end][1].end = end
    return {
        end: Jump(order.action.name, order.to, feet, rules.passage(state, order).risks)
        for end, (feet, order) in best.items()
        if order.action is not None
    }
