"""On ground that asks for rolls: which gambles are worth taking, and where to wait when one is not."""

from mypy_extensions import i64

from encounters.core.creature import AT_SELF
from encounters.core.orders import Order
from encounters.core.places import CLOSE, NOWHERE, OUT_OF_REACH
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.core.terrain import WATER
from encounters.core.unit import Unit
from policies.approach import dash_if_needed
from policies.judge import Judge
from policies.weights import BETTER_POST, MOST_NERVE, NERVE, STAND_OFF


def goes_overboard(rules: Ruleset, state: State, order: Order) -> bool:
    """Whether it would end in water that takes it out of the fight. No target is worth that."""
    unit = state.units[order.unit]
    if order.end == unit.at or state.board.terrain_at(order.end) != WATER:
        return False
    return rules.peril(state, unit, order) >= float(unit.hp)


def heed_the_ground(judge: Judge, state: State, unit: Unit, order: Order, score: float) -> Order | None:
    """An order with its needless gambles taken out, or nothing if it is one. `score` is its gain less its risk."""
    rules, action, own = judge.rules, order.action, judge.appraisals[unit.index]
    if action is not None and action.aimed_at == AT_SELF and own.melee > own.ranged:
        if state.round - state.last_harm > STAND_OFF:
            return None
    if order.end != order.to and rules.peril(state, unit, order) > _stake(judge, state, unit, order.to):
        if judge.exposure(state, unit, order.end) >= judge.exposure(state, unit, order.to):
            order.end = order.to
    if goes_overboard(rules, state, order):
        return None
    if score < 0.0 and order.to != unit.at and rules.peril(state, unit, order) > _stake(judge, state, unit, unit.at):
        return None if judge.exposure(state, unit, order.to) >= judge.exposure(state, unit, unit.at) else order
    return order


def pick_a_way(judge: Judge, state: State, unit: Unit, place: i64, target: Unit) -> i64:
    """Where to end an advance whose shortest way leads to `place`: on the safest way, short of any bad gamble."""
    rules, board = judge.rules, state.board
    routes = rules.routes(state, unit, rules.can_dash(state, unit))
    if (
        routes.walk_feet
        and not routes.on_foot.gait.is_safe
        and not _is_riskless_arrival(judge, state, unit, place, target)
    ):
        safer = routes.safely_toward(board.ring(target.at, target.width, unit.width, CLOSE, False))
        place = place if safer == NOWHERE else safer
    if _dares(judge, state, unit, place):
        return place
    path = rules.routes(state, unit, rules.can_dash(state, unit)).path(place)
    for step in range(len(path) - 2, 0, -1):
        if _reaches(judge, state, unit, path[step]) and _dares(judge, state, unit, path[step]):
            return _best_post(judge, state, unit, path[step], target)
    return _best_post(judge, state, unit, unit.at, target)


def _best_post(judge: Judge, state: State, unit: Unit, brink: i64, target: Unit) -> i64:
    """The most sheltered place along the brink."""
    board = state.board
    best, least = brink, judge.exposure(state, unit, brink)
    feet = board.distance(brink, unit.width, target.at, target.width)
    for place in board.ring(brink, unit.width, unit.width, 3 * CLOSE, False):
        if board.terrain_at(place) == board.terrain_at(brink):
            if board.distance(place, unit.width, target.at, target.width) <= feet + CLOSE:
                exposure = judge.exposure(state, unit, place)
                if exposure < BETTER_POST * least and _reaches(judge, state, unit, place):
                    if _peril(judge, state, unit, place) <= _peril(judge, state, unit, brink):
                        best, least = place, exposure
    return best


def _is_riskless_arrival(judge: Judge, state: State, unit: Unit, place: i64, target: Unit) -> bool:
    if not state.board.is_close(place, unit.width, target.at, target.width):
        return False
    is_riskless = _peril(judge, state, unit, place) == 0.0
    judge.rules.routes(state, unit, judge.rules.can_dash(state, unit))
    return is_riskless


def _reaches(judge: Judge, state: State, unit: Unit, place: i64) -> bool:
    return judge.rules.routes(state, unit, judge.rules.can_dash(state, unit)).cost(place) != OUT_OF_REACH


def _dares(judge: Judge, state: State, unit: Unit, place: i64) -> bool:
    """One who is in danger where it is, as in the water, has only the difference to lose."""
    if place == unit.at:
        return True
    return _peril(judge, state, unit, place) <= _stake(judge, state, unit, unit.at) + _peril(
        judge, state, unit, unit.at
    )


def _peril(judge: Judge, state: State, unit: Unit, place: i64) -> float:
    return judge.rules.peril(state, unit, dash_if_needed(judge.rules, state, unit, place))


def _stake(judge: Judge, state: State, unit: Unit, waiting: i64) -> float:
    """The HP worth risking rather than wait at a place: more as the fight drags on, and more under fire."""
    nerve = min(NERVE * float(state.round), MOST_NERVE) * float(unit.creature.hp)
    return nerve + judge.style.caution * judge.exposure(state, unit, waiting)
