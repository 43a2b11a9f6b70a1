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
from policies.approach import (
    SHORT_REACH,
    close_on,
    dash_if_needed,
    draw_near,
    far_flung,
    nearest_to,
    run_for_exit,
    stand_for,
)
from policies.evasion import guard_flight, is_hard_pressed
from policies.footing import heed_the_ground, pick_a_way
from policies.judge import Judge
from policies.policy import Plan, Policy
from policies.shortlist import Shortlist
from policies.style import Style

_WORTHLESS: Final = 1e-6
_LOW_PASS: Final = 2
"""In squares: the lowest height that is out of a walker's reach."""
_PATIENCE: Final = 2
"""Rounds without bloodshed after which nobody hangs back."""
_TRIES: Final = 2
"""How many of the safest places are looked at in full."""
_CONTENDER: Final = 0.5
"""An action that gains less than this share of the best is not worth finding a place for."""
_WORTH_A_TURN: Final = 0.4
"""With nobody in range, help must gain this share of an attack to be worth not closing in."""


@final
class Aim:
    """The best use found so far for one kind of action."""

    def __init__(self) -> None:
        self.action: Action | None = None
        self.target: i64 = 0
        self.place: i64 = 0
        self.aim: i64 = NOWHERE
        self.gain = 0.0

    def worth(self) -> float:
        return -1e9 if self.action is None else self.gain

    def order(self, unit: Unit) -> Order:
        order = Order(unit.index, self.place, self.action, self.target)
        order.aim = self.aim
        return order


@final
class Veteran(Policy):
    def __init__(self, rules: Ruleset, seed: i64) -> None:
        super().__init__(rules, seed)
        self.judge = Judge(rules, Style())
        self._trial = Order(0, 0)
        self._shortlist = Shortlist(self.judge)
        self._score = 0.0
        self._close, self._afar, self._help, self._free = Aim(), Aim(), Aim(), Aim()
        self._aims = vec[Aim]([self._close, self._afar, self._help])
        self._from_here = 0.0
        self.is_canny = True

    def plan(self, state: State) -> Plan:
        plan = super().plan(state)
        self.judge.forget()
        return plan

    def expect(self, state: State, order: Order) -> None:
        self.judge.expect(state, order)

    def pick(self, state: State, first: Unit) -> Unit:
        """Inspirers go first; then those who fight hand to hand, weakest first, so the strongest has a flank."""
        best, least = first, 1e9
        for unit in state.side(first.side):
            if unit.ready:
                own = self.judge.appraisals[unit.index]
                turn = own.threat + (-1e6 if own.leads else 1e6 if own.ranged > own.melee else 0.0)
                if turn < least:
                    best, least = unit, turn
        return best

    def order(self, state: State, unit: Unit) -> Order:
        if state.broken[unit.group]:
            return guard_flight(self.rules, state, unit, run_for_exit(self.rules, state, unit))
        routes = self.rules.routes(state, unit, False)
        self._survey(routes)
        order = self._best_order(routes)
        if order is not None and self.rules.is_treacherous:
            order = heed_the_ground(self.judge, state, unit, order, self._score)
        if order is not None and unit.creature.evasion is not None and is_hard_pressed(state, unit):
            order = self._or_evade(state, unit, order)
        free = self._free
        if free.action is not None:
            # What costs the move is worth it only if acting from here, with it, beats the best order without.
            staying = free.gain + self._from_here - self.judge.risk(state, unit, Order(unit.index, unit.at))
            if not free.action.takes_move or (order is not None and staying > self._score):
                return free.order(unit)
        return self.advance(state, unit) if order is None else order

    def _or_evade(self, state: State, unit: Unit, order: Order) -> Order:
        evasion = unit.creature.evasion
        if evasion is None or state.round - state.last_harm > _PATIENCE or not self.rules.can_use(state, unit, evasion):
            return order
        away = Order(unit.index, unit.at, evasion, unit.index)
        risk = self.move_on(state, unit, away, 0, self.judge.risk(state, unit, away))
        return away if away.end != unit.at and -risk > self._score else order

    def _survey(self, routes: Routes) -> None:
        """Weigh every action against every target, each from the nearest place that will do."""
        rules, judge, state, unit = self.rules, self.judge, routes.state, routes.unit
        self._close.action = self._afar.action = self._help.action = self._free.action = None
        self._from_here = 0.0
        for action in unit.creature.options:
            if action.is_fallback or (action.aimed_at != AT_FOES and action.sway <= 0.0 and action.heals <= 0.0):
                continue
            if not rules.can_use(state, unit, action):
                continue
            best = self._help if action.aimed_at != AT_FOES else self._close if action.is_melee else self._afar
            if action.is_free:
                best = self._free
            for target in state.side(1 - unit.side if action.aimed_at == AT_FOES else unit.side):
                if (target.out != 0) != action.raises or (action.aimed_at == AT_SELF and target is not unit):
                    continue
                place = stand_for(rules, routes, action, target)
                if place == NOWHERE:
                    continue
                gain = judge.gain(state, unit, action, place, routes.cost(place), target)
                if gain <= _WORTHLESS:
                    continue
                if place != unit.at:
                    gain -= judge.frailty(unit) * rules.peril(state, unit, self._try(unit, place, action, target))
                    if rules.has_hazards and routes.cost(place) < routes.feet():
                        # With movement to spare, it need not stay there.
                        gain += judge.frailty(unit) * rules.hazard(state, unit, place)
                elif not action.is_free:
                    self._from_here = max(self._from_here, gain)
                if best.action is None or gain > best.gain:
                    best.action, best.target, best.place, best.aim, best.gain = (
                        action,
                        target.index,
                        place,
                        judge.aim,
                        gain,
                    )

    def _best_order(self, routes: Routes) -> Order | None:
        """Look for the best place for the best blow, the best shot and the best help, and take the best of those."""
        state, unit = routes.state, routes.unit
        best: Order | None = None
        most = -1e9
        top = max(max(self._close.worth(), self._afar.worth()), self._help.worth())
        for aim in self._aims:
            action = aim.action
            if action is None or (aim.gain < top * _CONTENDER and aim.gain < top):
                continue
            if aim is self._help and best is None and aim.gain < _WORTH_A_TURN * self._usual_gain(state, unit):
                if self.rules.routes(state, unit, False).feet():
                    continue
            if aim is self._afar and self._close.action is None and self._is_eager(routes, state.units[aim.target]):
                self._score = aim.gain
                if self._help.worth() < aim.gain:
                    return self._shoot_and_close(routes, state.units[aim.target], aim)
                continue
            order = self.place(routes, action, state.units[aim.target], aim.place)
            if self._score > most:
                best, most = order, self._score
        self._score = most
        return best

    def _is_eager(self, routes: Routes, target: Unit) -> bool:
        own = self.judge.appraisals[routes.unit.index]
        return own.melee > self.judge.style.eagerness * own.ranged and close_on(routes, target) != NOWHERE

    def _shoot_and_close(self, routes: Routes, target: Unit, aim: Aim) -> Order | None:
        """Nothing, if the shot would take its move as well, as drawing a bow does."""
        state, unit = routes.state, routes.unit
        order = aim.order(unit)
        onward = self.rules.routes_after(state, unit, order, routes.cost(order.to))
        if not onward.feet() and order.to == unit.at:
            return None
        end = close_on(onward, target)
        if end != NOWHERE:
            order.end = end
        return order

    def _usual_gain(self, state: State, unit: Unit) -> float:
        """About what one of its attacks would gain."""
        gain = 0.0
        for enemy in state.enemies(unit):
            if not enemy.out:
                gain = max(gain, self.judge.frailty(enemy))
        own = self.judge.appraisals[unit.index]
        return gain * max(own.melee, own.ranged) * self.judge.style.wound

    def place(self, routes: Routes, action: Action, target: Unit, nearest: i64) -> Order:
        """The best way to use an action on a target, given the nearest place that will do."""
        rules, judge, state, unit = self.rules, self.judge, routes.state, routes.unit
        best = Order(unit.index, nearest, action, target.index)
        gain = judge.gain(state, unit, action, nearest, routes.cost(nearest), target)
        best.aim = judge.aim
        risk = judge.risk(state, unit, best)
        shortlist = self._shortlist.of(routes, self.stands(routes, action, target), nearest, risk)
        tries: i64 = 0
        while tries < _TRIES and shortlist.next():
            place = shortlist.place
            if not rules.can_aim(state, unit, action, place, target):
                continue
            tries += 1
            feet = routes.cost(place)
            if feet == OUT_OF_REACH:
                continue
            there = judge.gain(state, unit, action, place, feet, target)
            if there - shortlist.risk > gain - risk:
                risk_there = judge.risk(state, unit, self._try(unit, place, action, target))
                if there - risk_there > gain - risk:
                    best.to = best.end = place
                    best.aim, gain, risk = judge.aim, there, risk_there
                    break
        if altitude(best.to) and action.is_melee and rules.ends_at(state, best) != best.to:
            # A blow that brings it down anyway is struck from where it will stand.
            ground = routes.cheapest(state.board.ring(target.at, target.width, unit.width, action.reach, False))
            if ground != NOWHERE and rules.can_aim(state, unit, action, ground, target):
                best.to = best.end = ground
                risk = judge.risk(state, unit, best)
        self._score = gain - self.move_on(state, unit, best, routes.cost(best.to), risk)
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
        margin = judge.style.footing * judge.appraisals[unit.index].threat
        shortlist = self._shortlist.of(onward, self.refuges(onward), order.to, risk - margin)
        tries: i64 = 0
        while tries < _TRIES and shortlist.next():
            tries += 1
            if onward.cost(shortlist.place) != OUT_OF_REACH:
                order.end = shortlist.place
                there = judge.risk(state, unit, order)
                if there < risk:
                    return self._no_further(onward, order, there)
        order.end = order.to
        return risk

    def _no_further(self, onward: Routes, order: Order, risk: float) -> float:
        """End a retreat at the first place on the way that is as safe as its end."""
        judge, state, unit, end = self.judge, onward.state, onward.unit, order.end
        if altitude(end):
            return risk
        exposure = judge.exposure(state, unit, end)
        path = onward.path(end)
        step = len(path) - 1
        while step > 1 and judge.exposure(state, unit, path[step - 1]) <= exposure:
            step -= 1
        while not state.has_room(unit, path[step]) or state.board.terrain_at(path[step]) != state.board.terrain_at(end):
            step += 1
        if onward.cost(path[step]) != OUT_OF_REACH:
            order.end = path[step]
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
            leap = self._leap(state, unit, target)
            if leap is not None:
                return leap
            routes = rules.routes(state, unit, rules.can_dash(state, unit))
            if self.judge.appraisals[unit.index].ranged == 0.0:
                return self.shelter(state, unit)
            place = draw_near(routes, target)
        elif self.judge.style.stalks and state.round - state.last_harm <= _PATIENCE:
            place = self._stop_short(routes, place, target)
        if rules.is_treacherous and not routes.flies():
            place = pick_a_way(self.judge, state, unit, place, target)
        order = dash_if_needed(rules, state, unit, place)
        if not order.dash:
            self._stand_ready(state, unit, order)
        return order

    def _stand_ready(self, state: State, unit: Unit, order: Order) -> None:
        """A plain move leaves the action unspent: put it to any use that there is."""
        most = _WORTHLESS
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

    def shelter(self, state: State, unit: Unit) -> Order:
        """With nobody that it can get at: the safest place that a plain move reaches."""
        routes = self.rules.routes(state, unit, False)
        best = Order(unit.index, unit.at)
        least = self.judge.risk(state, unit, best)
        shortlist = self._shortlist.of(routes, self.refuges(routes), unit.at, least)
        tries: i64 = 0
        while tries < _TRIES and shortlist.next():
            tries += 1
            order = Order(unit.index, shortlist.place)
            if routes.cost(order.to) != OUT_OF_REACH and self.judge.risk(state, unit, order) < least:
                return order
        return best

    def _quarry(self, state: State, unit: Unit) -> Unit | None:
        best: Unit | None = None
        most = 0.0
        speed = float(max(self.judge.appraisals[unit.index].speed, SQUARE))
        for enemy in state.enemies(unit):
            if not enemy.out:
                turns = 1.0 + float(state.distance(unit, enemy)) / speed
                appeal = self.judge.worth(state, enemy) / float(enemy.hp + SQUARE) / (turns * turns)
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
