"""Keeping a formation from turn to turn, with no look-ahead."""

from mypy_extensions import i64

from encounters.core.board.places import NOWHERE, OUT_OF_REACH, SQUARE, altitude, node_of
from encounters.core.creature import AT_FOES, AT_SELF, SINGLE, Unit
from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from policies.policy import Formation
from policies.veteran.policy import Veteran
from policies.veteran.scoring import WORTHLESS
from policies.weights import PATIENCE


def hold(veteran: Veteran, formation: Formation, state: State, unit: Unit) -> Order:
    """The veteran's order, bent to the formation for as long as that applies."""
    rules = veteran.rules
    order = veteran.order(state, unit)
    action = order.action
    if unit.group != formation.group or state.broken[unit.group] or order.withdraws:
        return order
    if action is not None and action.is_free:
        return order
    if formation.apart:
        return _spaced(veteran, state, unit, order, formation.apart)
    post = _post(veteran, formation, state, unit)
    if post == NOWHERE or rules.ends_at(state, order) == post:
        return order
    if action is not None:
        back = order.copy()
        back.end = post
        if not rules.refusal(state, back) and rules.ends_at(state, back) == post:
            return back
    if rules.routes(state, unit, False).cost(post) == OUT_OF_REACH:
        return order
    posted = act_from(veteran, state, unit, post)
    return posted if posted.action is not None or (formation.waits and _will_come(veteran, state, unit)) else order


def act_from(veteran: Veteran, state: State, unit: Unit, place: i64) -> Order:
    """A plain move to a place within reach, and the best action from there, if there is any."""
    rules, scorer = veteran.rules, veteran.scorer
    feet = rules.routes(state, unit, False).cost(place)
    best, most = Order(unit.index, place), WORTHLESS
    for action in unit.creature.options:
        if action.is_free or action.is_fallback or action.carries or not rules.can_use(state, unit, action):
            continue
        for target in state.side(1 - unit.side if action.aimed_at == AT_FOES else unit.side):
            if (target.out != 0) != action.raises or (action.aimed_at == AT_SELF and target is not unit):
                continue
            if rules.can_aim(state, unit, action, place, target):
                gain = scorer.gain(state, unit, action, place, feet, target)
                if gain > most:
                    best.action, best.target, best.aim, most = action, target.index, scorer.aim, gain
    return best


def _post(veteran: Veteran, formation: Formation, state: State, unit: Unit) -> i64:
    if formation.pivot != NOBODY:
        pivot = state.units[formation.pivot]
        if pivot.out or pivot.at != formation.pivot_at:
            return NOWHERE
    post = formation.posts[unit.index]
    own = veteran.scorer.appraisals[unit.index]
    fills_gaps = own.melee >= own.ranged and unit.width == 1 and unit.index not in formation.front
    for index in formation.front:
        place = formation.posts[index]
        there = state.standing_on(node_of(place))
        if there != NOBODY and state.units[there].side != unit.side:
            return NOWHERE
        if fills_gaps and state.units[index].out and state.has_room(unit, place):
            post = place
    return post


def _will_come(veteran: Veteran, state: State, unit: Unit) -> bool:
    """Waiting is for an enemy that must close to do its worst, and not for long."""
    if state.round - state.last_harm <= PATIENCE:
        for enemy in state.enemies(unit):
            theirs = veteran.scorer.appraisals[enemy.index]
            if not enemy.out and not state.broken[enemy.group] and theirs.melee >= theirs.ranged:
                return True
    return False


def _is_crowded(state: State, unit: Unit, place: i64, apart: i64) -> bool:
    for ally in state.side(unit.side):
        if ally is not unit and not ally.out and not ally.ready:
            if state.board.distance(place, unit.width, ally.at, ally.width) <= apart:
                return True
    return False


def _spaced(veteran: Veteran, state: State, unit: Unit, order: Order, apart: i64) -> Order:
    """The same action, ending at the nearest place that is clear of the allies who have already moved."""
    rules, board = veteran.rules, state.board
    if not _is_crowded(state, unit, order.end, apart):
        return order
    action, wished = order.action, order.end
    best, least = order, OUT_OF_REACH
    trial = order.copy()
    for place in board.ring(wished, unit.width, unit.width, apart + SQUARE, altitude(wished) > 0):
        feet = board.distance(wished, 1, place, 1)
        if feet >= least or not state.has_room(unit, place) or _is_crowded(state, unit, place, apart):
            continue
        trial.to = trial.end = place
        if action is not None and (action.shape != SINGLE or rules.refusal(state, trial)):
            trial.to = order.to
        if not rules.refusal(state, trial):
            best, least = trial.copy(), feet
    return best
