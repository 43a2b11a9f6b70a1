"""A parting blow comes only once, so a sturdy fugitive may draw it from a frail one."""

from encounters.core.orders import Order, move
from encounters.core.places import CLOSE, NOWHERE
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.core.unit import Unit
from policies.approach import run_for_exit
from policies.pursuers import death_chance
from policies.weights import WORTH_DRAWING


def gauntlet(rules: Ruleset, state: State, unit: Unit) -> float:
    """The chance that a ready unit dies of merely running."""
    return death_chance(rules.peril(state, unit, run_for_exit(rules, state, unit)), unit.hp)


def draw_the_blow(rules: Ruleset, state: State, unit: Unit) -> Order | None:
    """A way out that leads past the enemy who stands over an ally, if that is worth it and still gets the unit out."""
    for ally in state.side(unit.side):
        if not ally.ready or ally.hp >= unit.hp:
            continue
        risk = gauntlet(rules, state, ally)
        for enemy in state.enemies(unit):
            if risk > WORTH_DRAWING and not enemy.out and state.distance(ally, enemy) <= CLOSE:
                order = _past(rules, state, unit, enemy)
                if order is not None:
                    peril = rules.peril(state, unit, order)
                    if peril > 0.0 and death_chance(peril, unit.hp) + WORTH_DRAWING < risk:
                        return order
    return None


def _past(rules: Ruleset, state: State, unit: Unit, enemy: Unit) -> Order | None:
    dash = rules.can_dash(state, unit)
    for place in state.board.ring(enemy.at, enemy.width, unit.width, CLOSE, False):
        order = move(unit.index, place, dash)
        if place != unit.at and not rules.refusal(state, order):
            feet = rules.routes(state, unit, dash).cost(place)
            order.end = rules.routes_after(state, unit, order, feet).cheapest(state.board.exits)
            if order.end != NOWHERE and order.end != place:
                order.leaves = order.covers = True
                return order
    return None
