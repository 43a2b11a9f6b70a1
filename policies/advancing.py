"""What a veteran does with nobody in range."""

from typing import Final, final

from mypy_extensions import i64

from encounters.core.creature import AT_SELF
from encounters.core.doctrine import NEAREST
from encounters.core.orders import Order
from encounters.core.places import CLOSE, NOWHERE, OUT_OF_REACH, SQUARE, altitude
from encounters.core.routes import Routes
from encounters.core.state import State
from encounters.core.unit import Unit
from policies.approach import (
    close_on,
    dash_if_needed,
    draw_near,
    nearest_to,
)
from policies.footing import pick_a_way
from policies.judge import WORTHLESS
from policies.placing import Placing
from policies.stakes import is_hurried
from policies.weights import PATIENCE, WARY_SKIN


@final
class Advancing:
    def __init__(self, placing: Placing) -> None:
        self.placing: Final = placing
        self.judge: Final = placing.judge
        self.rules: Final = placing.rules

    def advance(self, state: State, unit: Unit) -> Order:
        """With nothing in range: make for the best target, and stop short of a charge where that wins first blood."""
        rules = self.rules
        routes = rules.routes(state, unit, rules.can_dash(state, unit))
        target = self._quarry(state, unit)
        if target is None:
            return self.placing.shelter(state, unit)
        place = close_on(routes, target)
        if place == NOWHERE:
            for enemy in state.enemies(unit):
                if place == NOWHERE and not enemy.out and enemy is not target and rules.can_hurt(state, unit, enemy):
                    place = close_on(routes, enemy)
        if place == NOWHERE:
            leap = self._leap(state, unit, target)
            if leap is not None:
                return leap
            routes = rules.routes(state, unit, rules.can_dash(state, unit))
            if self.judge.appraisals[unit.index].ranged == 0.0:
                return self.placing.shelter(state, unit)
            place = draw_near(routes, target)
        elif (
            self.judge.style.stalks
            and self.judge.doctrine.skin >= WARY_SKIN
            and state.round - state.last_harm <= PATIENCE
        ):
            if not (state.is_scripted and is_hurried(state, unit.side)):
                place = self._stop_short(routes, place, target)
        if rules.is_treacherous and not routes.flies():
            place = pick_a_way(self.judge, state, unit, place, target)
        order = dash_if_needed(rules, state, unit, place)
        if not order.dash:
            self._stand_ready(state, unit, order)
        return order

    def _stand_ready(self, state: State, unit: Unit, order: Order) -> None:
        """A plain move leaves the action unspent: put it to any use that there is."""
        most = WORTHLESS
        for action in unit.creature.options:
            if action.aimed_at == AT_SELF and action.sway > 0.0 and not action.is_free and not action.carries:
                if self.rules.can_use(state, unit, action) and self.rules.can_aim(state, unit, action, order.to, unit):
                    gain = self.judge.gain(state, unit, action, order.to, 0, unit)
                    if gain > most:
                        order.action, order.target, most = action, unit.index, gain

    def _leap(self, state: State, unit: Unit, target: Unit) -> Order | None:
        """Where the map has no way to the target: get as near as may be, then take an action that carries it over."""
        rules, board = self.rules, state.board
        for action in unit.creature.options:
            if not action.carries or not rules.can_use(state, unit, action):
                continue
            routes = rules.routes(state, unit, False)
            edge = nearest_to(routes, target)
            order = Order(unit.index, edge, action, unit.index)
            if rules.can_aim(state, unit, action, edge, unit):
                order.end = nearest_to(rules.routes_after(state, unit, order, routes.cost(edge)), target)
                if board.distance(order.end, unit.width, target.at, target.width) < board.distance(
                    edge, unit.width, target.at, target.width
                ):
                    return order
            if edge != unit.at and not altitude(target.at):
                return Order(unit.index, edge)
        return None

    def _quarry(self, state: State, unit: Unit) -> Unit | None:
        best: Unit | None = None
        most = 0.0
        speed = float(max(self.judge.appraisals[unit.index].speed, SQUARE))
        for enemy in state.enemies(unit):
            if not enemy.out and not state.spares(unit, enemy):
                turns = 1.0 + float(state.distance(unit, enemy)) / speed
                appeal = self.judge.worth(state, enemy) / float(enemy.hp + SQUARE) / (turns * turns)
                if self.judge.doctrine.knows == NEAREST:
                    appeal = 1.0 / turns
                if appeal > most and (
                    self.judge.appraisals[unit.index].sways or self.rules.can_hurt(state, unit, enemy)
                ):
                    best, most = enemy, appeal
        return best

    def _stop_short(self, routes: Routes, goal: i64, target: Unit) -> i64:
        """The last place on the way that no enemy can charge, if this unit could attack from there next turn."""
        state, unit = routes.state, routes.unit
        own = self.judge.appraisals[unit.index]
        reach = own.speed + (own.ranged_reach if own.ranged > own.melee else own.melee_reach)
        stop = goal
        for place in routes.path(goal):
            if self._can_be_charged(state, unit, place):
                break
            if (
                place != unit.at
                and state.board.distance(place, unit.width, target.at, target.width) <= reach
                and routes.cost(place) != OUT_OF_REACH
            ):
                stop = place
        theirs = self.judge.appraisals[target.index]
        return goal if theirs.ranged > theirs.melee and own.melee >= own.ranged else stop

    def _can_be_charged(self, state: State, unit: Unit, place: i64) -> bool:
        for enemy in state.enemies(unit):
            theirs = self.judge.appraisals[enemy.index]
            is_chased = self.rules.gives_chase and state.broken[enemy.group] != 0
            if not enemy.out and theirs.melee > theirs.ranged and not is_chased:
                feet = state.board.distance(place, unit.width, enemy.at, enemy.width)
                if feet <= theirs.speed + max(theirs.melee_reach, CLOSE):
                    return True
        return False
