"""Our best play without look-ahead: the most worthwhile action, from the best place, and then out of harm's way."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.creature import AT_FOES, AT_SELF, Action
from encounters.core.orders import Order
from encounters.core.places import CLOSE, NOWHERE, OUT_OF_REACH, SQUARE, altitude, at_altitude
from encounters.core.routes import Routes
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.core.unit import Unit
from policies.approach import SHORT_REACH, close_on, dash_if_needed, draw_near, far_flung, run_for_exit, stand_for
from policies.judge import Judge
from policies.policy import Plan, Policy
from policies.style import Style

_WORTHLESS: Final = 1e-6
_LOW_PASS: Final = 2
"""In squares: the lowest height that is out of a walker's reach."""
_PATIENCE: Final = 2
"""Rounds without bloodshed after which nobody hangs back."""


@final
class Veteran(Policy):
    def __init__(self, rules: Ruleset, seed: i64) -> None:
        super().__init__(rules, seed)
        self.judge = Judge(rules, Style())
        self._trial = Order(0, 0)
        self._score = 0.0

    def plan(self, state: State) -> Plan:
        plan = super().plan(state)
        self.judge.forget()
        return plan

    def expect(self, state: State, order: Order) -> None:
        self.judge.expect(state, order)

    def pick(self, state: State, first: Unit) -> Unit:
        """Those who fight hand to hand go first, the weakest leading, so that the strongest strikes a flanked foe."""
        best, least = first, 1e9
        for unit in state.side(first.side):
            if unit.ready:
                own = self.judge.appraisals[unit.index]
                turn = own.threat + (1e6 if own.ranged > own.melee else 0.0)
                if turn < least:
                    best, least = unit, turn
        return best

    def order(self, state: State, unit: Unit) -> Order:
        if state.broken[unit.group]:
            return run_for_exit(self.rules, state, unit)
        order = self._best_action(state, unit)
        return self.advance(state, unit) if order is None else order

    def _best_action(self, state: State, unit: Unit) -> Order | None:
        """Find the best target for each action from the nearest place, then look for a better place."""
        rules, judge = self.rules, self.judge
        routes = rules.routes(state, unit, False)
        best: Order | None = None
        most = -1e9
        for action in unit.creature.actions:
            if not rules.can_use(state, unit, action):
                continue
            if action.aimed_at != AT_FOES and action.sway <= 0.0 and action.heals <= 0.0:
                continue
            choice: Unit | None = None
            stand: i64 = NOWHERE
            top = -1e9
            for target in state.side(1 - unit.side if action.aimed_at == AT_FOES else unit.side):
                if target.out or (action.aimed_at == AT_SELF and target is not unit):
                    continue
                place = stand_for(rules, routes, action, target)
                if place == NOWHERE:
                    continue
                gain = judge.gain(state, unit, action, place, routes.cost(place), target)
                if gain > _WORTHLESS:
                    if place != unit.at:
                        gain -= judge.frailty(unit) * rules.peril(state, unit, self._try(unit, place, action, target))
                    if gain > top:
                        choice, stand, top = target, place, gain
            if choice is not None:
                order = self.place(routes, action, choice, stand)
                if self._score > most:
                    best, most = order, self._score
        return best

    def place(self, routes: Routes, action: Action, target: Unit, nearest: i64) -> Order:
        """The best way to use an action on a target, given the nearest place that will do."""
        rules, judge, state, unit = self.rules, self.judge, routes.state, routes.unit
        best = Order(unit.index, nearest, action, target.index)
        gain = judge.gain(state, unit, action, nearest, routes.cost(nearest), target)
        most = gain - judge.risk(state, unit, best)
        for place in self.stands(routes, action, target):
            if place == nearest or routes.least_cost(place) == OUT_OF_REACH or not state.has_room(unit, place):
                continue
            if not rules.can_aim(state, unit, action, place, target):
                continue
            there = judge.gain(state, unit, action, place, routes.least_cost(place), target)
            if there - judge.frailty(unit) * judge.style.caution * judge.exposure(state, unit, place) <= most:
                continue
            if routes.cost(place) != OUT_OF_REACH:
                score = there - judge.risk(state, unit, self._try(unit, place, action, target))
                if score > most:
                    best.to = best.end = place
                    gain, most = there, score
        self._score = gain - self.move_on(state, unit, best, routes.cost(best.to), gain - most)
        return best

    def stands(self, routes: Routes, action: Action, target: Unit) -> vec[i64]:
        """Places worth trying the action from. Not all are within reach."""
        unit = routes.unit
        if action.reach <= SHORT_REACH and target is not unit:
            return routes.board.ring(target.at, target.width, unit.width, action.reach, routes.flies())
        return self.refuges(routes)

    def refuges(self, routes: Routes) -> vec[i64]:
        """Places at full stretch, for a flier at a height out of reach. Not all are within reach."""
        if not routes.flies():
            return routes.outermost(0)
        found = far_flung(routes, max(altitude(routes.origin), _LOW_PASS))
        if not len(found):
            found = far_flung(routes, altitude(routes.origin))
        overhead = at_altitude(routes.origin, altitude(routes.origin) + _LOW_PASS)
        return append(found, overhead) if altitude(routes.origin) < _LOW_PASS else found

    def move_on(self, state: State, unit: Unit, order: Order, feet: i64, risk: float) -> float:
        """Spend what is left of the move if that lowers the order's risk. Returns the risk that remains."""
        action, judge = order.action, self.judge
        if risk <= judge.style.footing * judge.appraisals[unit.index].threat or (action is not None and action.is_free):
            return risk
        onward = self.rules.routes_after(state, unit, order, feet)
        if not onward.feet():
            return risk
        best = order.to
        for place in self.refuges(onward):
            if judge.frailty(unit) * judge.style.caution * judge.exposure(state, unit, place) >= risk:
                continue
            if onward.cost(place) != OUT_OF_REACH:
                order.end = place
                there = judge.risk(state, unit, order)
                onward = self.rules.routes_after(state, unit, order, feet)
                if there < risk:
                    best, risk = place, there
        order.end = best
        return risk

    def advance(self, state: State, unit: Unit) -> Order:
        """With nothing in range: make for the best target, and stop short of a charge where that wins first blood."""
        rules = self.rules
        routes = rules.routes(state, unit, rules.can_dash(state, unit))
        target = self._quarry(state, unit)
        if target is None:
            return self.shelter(state, unit)
        place = close_on(routes, target)
        if place == NOWHERE:
            for enemy in state.enemies(unit):
                if place == NOWHERE and not enemy.out and enemy is not target and rules.can_hurt(state, unit, enemy):
                    place = close_on(routes, enemy)
        if place == NOWHERE:
            if self.judge.appraisals[unit.index].ranged == 0.0:
                return self.shelter(state, unit)
            place = draw_near(routes, target)
        elif self.judge.style.stalks and state.round - state.last_harm <= _PATIENCE:
            place = self._stop_short(routes, place, target)
        return dash_if_needed(rules, state, unit, place)

    def shelter(self, state: State, unit: Unit) -> Order:
        """With nobody that it can get at: the safest place that a plain move reaches."""
        routes = self.rules.routes(state, unit, False)
        best = Order(unit.index, unit.at)
        least = self.judge.risk(state, unit, best)
        for place in self.refuges(routes):
            if routes.cost(place) != OUT_OF_REACH:
                order = Order(unit.index, place)
                risk = self.judge.risk(state, unit, order)
                if risk < least:
                    best, least = order, risk
        return best

    def _quarry(self, state: State, unit: Unit) -> Unit | None:
        best: Unit | None = None
        most = 0.0
        speed = float(max(self.judge.appraisals[unit.index].speed, SQUARE))
        for enemy in state.enemies(unit):
            if not enemy.out:
                turns = 1.0 + float(state.distance(unit, enemy)) / speed
                appeal = self.judge.worth(state, enemy) / float(enemy.hp + SQUARE) / (turns * turns)
                if appeal > most and self.rules.can_hurt(state, unit, enemy):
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
            if not enemy.out and theirs.melee > theirs.ranged:
                feet = state.board.distance(place, unit.width, enemy.at, enemy.width)
                if feet <= theirs.speed + max(theirs.melee_reach, CLOSE):
                    return True
        return False

    def _try(self, unit: Unit, place: i64, action: Action, target: Unit) -> Order:
        """A scratch order, good until the next call."""
        trial = self._trial
        trial.unit, trial.action, trial.target = unit.index, action, target.index
        trial.to = trial.end = place
        return trial
