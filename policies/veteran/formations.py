"""Keeping a formation from turn to turn, with no look-ahead."""

from mypy_extensions import i64

from encounters.core.board.places import NOWHERE, OUT_OF_REACH, node_of
from encounters.core.creature import AT_FOES, AT_SELF, Unit
from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from policies.policy import Formation
from policies.veteran.policy import Veteran
from policies.veteran.scoring import WORTHLESS
from policies.weights import PATIENCE


def hold(veteran: Veteran, formation: Formation, state: State, unit: Unit) -> Order:
    """The veteran's order, bent to the formation. Only the front of a line gives up a blow to keep its post."""
    rules = veteran.rules
    order = veteran.order(state, unit)
    action = order.action
    if unit.group != formation.group or state.broken[unit.group] or order.withdraws:
        return order
    if action is not None and action.is_free:
        return order
    post = _post(veteran, formation, state, unit)
    if post == NOWHERE or rules.ends_at(state, order) == post:
        return order
    if action is not None and order.target != unit.index and not _is_in_front(formation, post):
        return order
    if action is not None:
        back = order.copy()
        back.end = post
        if not rules.refusal(state, back) and rules.ends_at(state, back) == post:
            return back
    if rules.routes(state, unit, False).cost(post) == OUT_OF_REACH:
        return order
    posted = act_from(veteran, state, unit, post)
    if posted.action is not None and posted.target != unit.index:
        return posted
    return posted if formation.waits and _will_come(veteran, state, unit) else order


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
    if best.action is None:
        veteran.advancing.stand_ready(state, unit, best)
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


def _is_in_front(formation: Formation, post: i64) -> bool:
    for index in formation.front:
        if formation.posts[index] == post:
            return True
    return False


def _will_come(veteran: Veteran, state: State, unit: Unit) -> bool:
    """Waiting is for an enemy that must close to do its worst, and not for long."""
    if state.round - state.last_harm <= PATIENCE:
        for enemy in state.enemies(unit):
            theirs = veteran.scorer.appraisals[enemy.index]
            if not enemy.out and not state.broken[enemy.group] and theirs.melee >= theirs.ranged:
                return True
    return False
