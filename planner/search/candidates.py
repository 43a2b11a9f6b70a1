"""A few good options for each unit, with exact expected values."""

from typing import Final, final

from mypy_extensions import i64

from encounters.core.board.places import NOWHERE, OUT_OF_REACH
from encounters.core.board.routes import Routes
from encounters.core.creature import AT_FOES, AT_SELF, SINGLE, Action, Unit
from encounters.core.orders import Order, move
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from policies.moving import stand_for
from policies.veteran.formations import act_from
from policies.veteran.policy import Veteran
from policies.veteran.scoring import Scorer

_AIMS: Final = 5
"""Pairs of action and target kept for a unit."""
_TIGHT: Final = 9
"""In squares."""
_STANDS: Final = 3
"""Places kept for each of those."""
_DUCKS: Final = 2
"""How many of those pairs are also tried with a move to the very safest place afterwards."""
_FORBIDDEN: Final = 1e6
_PASSES: Final = 6
"""How many of a unit's options are tried on the way to a slot."""


@final
class Option:
    """One order, with its worth taken apart so that the allocation can add up a group's without counting twice."""

    def __init__(self, order: Order, end: i64) -> None:
        self.order = order
        self.end = end
        self.wounds: dict[int, float] = {}
        """Mean damage to each enemy."""
        self.condition_worths: dict[int, float] = {}
        """The worth of the conditions that it puts on each enemy."""
        self.other_gain = 0.0
        """Help to allies, less friendly fire, resources spent and the perils of the move."""
        self.exposure = 0.0
        """The cost of where it ends, for a caution of 1."""
        self.gain = 0.0
        """All that its action gains if it goes first, which is what another's order can add to or take from."""
        self.slot: i64 = NOBODY
        """Which of a formation's slots it ends in..."""
        self.counts = False
        """...and whether that is one of those that make the formation."""
        self.follows: i64 = NOBODY
        """An ally that must first leave the place where it ends."""

    def in_slot(self, slot: i64, counts: bool) -> "Option":
        twin = Option(self.order, self.end)
        twin.wounds, twin.condition_worths = self.wounds, self.condition_worths
        twin.other_gain, twin.exposure, twin.gain = self.other_gain, self.exposure, self.gain
        twin.slot, twin.counts, twin.follows = slot, counts, self.follows
        return twin


def options_for(veteran: Veteran, state: State, unit: Unit) -> list[Option]:
    """For a ready unit. The first is always to wait."""
    rules, scorer = veteran.rules, veteran.scorer
    scorer.adopt(state, unit)
    orders = [Order(unit.index, unit.at), veteran.positioning.shelter(state, unit)]
    aims = _aims(veteran, state, unit)
    routes = rules.routes(state, unit, False)
    orders.append(Order(unit.index, _safest(scorer, routes)))
    ducks = _DUCKS
    if not aims:
        orders.append(veteran.advancing.advance(state, unit))
    for action, target, nearest in aims:
        orders.append(veteran.positioning.place(routes, action, target, nearest))
        stands: list[tuple[float, int]] = []
        for place in [nearest, *veteran.positioning.stands(routes, action, target)]:
            if routes.cost(place) != OUT_OF_REACH and rules.can_aim(state, unit, action, place, target):
                gain = scorer.gain(state, unit, action, place, routes.cost(place), target)
                stands.append((scorer.risk(state, unit, Order(unit.index, place, action, target.index)) - gain, place))
        for place in [nearest, *(place for _, place in sorted(stands)[:_STANDS])]:
            orders.append(Order(unit.index, place, action, target.index))
        away = orders[-1].copy()
        veteran.positioning.move_on(state, unit, away, routes.cost(away.to), 1e9)
        orders.append(away)
        if ducks:
            ducks -= 1
            duck = Order(unit.index, nearest, action, target.index)
            duck.end = _safest(scorer, rules.routes_after(state, unit, duck, routes.cost(nearest)))
            orders.append(duck)
    orders += _long_shots(veteran, state, unit) + _in_tight_quarters(veteran, state, unit, aims[:2])
    return [_weigh(veteran, state, unit, order) for order in {order.key(): order for order in orders}.values()]


def _long_shots(veteran: Veteran, state: State, unit: Unit) -> list[Order]:
    """Hostile actions that the veteran cannot price, such as a grapple, each at the most dangerous enemy in reach."""
    rules, scorer = veteran.rules, veteran.scorer
    orders: list[Order] = []
    for action in unit.creature.options:
        if action.is_fallback and action.aimed_at == AT_FOES and rules.can_use(state, unit, action):
            best: Order | None = None
            most = 0.0
            for enemy in state.enemies(unit):
                if not enemy.out and scorer.worth(state, enemy) > most:
                    place = stand_for(rules, rules.routes(state, unit, False), action, enemy)
                    if place != NOWHERE:
                        best, most = Order(unit.index, place, action, enemy.index), scorer.worth(state, enemy)
            if best is not None and not rules.refusal(state, best):
                orders.append(best)
    return orders


def _in_tight_quarters(veteran: Veteran, state: State, unit: Unit, aims: list[tuple[Action, Unit, int]]) -> list[Order]:
    """With only a few squares to choose from, every one is tried, to act from and to end in."""
    rules = veteran.rules
    routes = rules.routes(state, unit, False)
    nodes = routes.nearby()
    if routes.flies() or (len(nodes) > _TIGHT and routes.least_cost(state.board.places[nodes[_TIGHT]]) != OUT_OF_REACH):
        return []
    places = list(routes.places())
    orders: list[Order] = []
    for action, target, nearest in aims:
        for place in places:
            onward = Order(unit.index, nearest, action, target.index)
            onward.end = place
            orders += [Order(unit.index, place, action, target.index), onward]
    return [order for order in orders if not rules.refusal(state, order)]


def _safest(scorer: Scorer, routes: Routes) -> i64:
    """Of every place on foot, the nearest that is least exposed. The veteran tries a few, and so misses corners."""
    state, unit, best = routes.state, routes.unit, routes.origin
    least = scorer.exposure(state, unit, best)
    if routes.flies():
        return best
    for node in routes.nearby():
        place = state.board.places[node]
        if least == 0.0 or routes.least_cost(place) == OUT_OF_REACH:
            break
        exposure = scorer.exposure(state, unit, place)
        if exposure < least and routes.cost(place) != OUT_OF_REACH:
            best, least = place, exposure
    return best


def options_at(veteran: Veteran, state: State, unit: Unit, place: i64, options: list[Option]) -> list[Option]:
    """The ways to end at a place: acting from it, or taking one of `options` on the way; failing those, just going."""
    rules = veteran.rules
    if rules.routes(state, unit, False).cost(place) == OUT_OF_REACH:
        orders = [move(unit.index, place, True)]
    else:
        orders = [act_from(veteran, state, unit, place)]
    passes = 0
    for option in options:
        if option.order.action is not None and passes < _PASSES:
            there, passing = option.order.copy(), option.order.copy()
            there.to = there.end = passing.end = place
            if not rules.refusal(state, there):
                orders.append(there)
            elif not rules.refusal(state, passing):
                orders.append(passing)
                passes += 1
    return [
        _weigh(veteran, state, unit, order)
        for order in {order.key(): order for order in orders}.values()
        if not rules.refusal(state, order) and rules.ends_at(state, order) == place
    ]


def _aims(veteran: Veteran, state: State, unit: Unit) -> list[tuple[Action, Unit, int]]:
    """The best action for each target, best targets first, each with the nearest place to use it from."""
    rules = veteran.rules
    routes = rules.routes(state, unit, False)
    found: list[tuple[float, int, Action, Unit, int]] = []
    for action in unit.creature.options:
        if action.is_free or action.is_fallback or not rules.can_use(state, unit, action):
            continue
        for target in state.side(1 - unit.side if action.aimed_at == AT_FOES else unit.side):
            if (target.out != 0) != action.raises or (action.aimed_at == AT_SELF and target is not unit):
                continue
            place = veteran.scorer.best_stand(routes, action, target)
            if place != NOWHERE:
                gain = veteran.scorer.gain(state, unit, action, place, routes.cost(place), target)
                # An area that would catch friends is kept, since they may step out of it first.
                if gain > 0.0 or (action.shape != SINGLE and action.aimed_at == AT_FOES and gain > -_FORBIDDEN):
                    found.append((-gain, len(found), action, target, place))
    ranked = [(action, target, place) for _, _, action, target, place in sorted(found)]
    for rank, (action, target, place) in enumerate(ranked[:_AIMS]):
        if action.shape != SINGLE:
            ranked[rank] = action, target, veteran.scorer.area_stand(routes, action, target, place)
    firsts = list({aim[1].index: aim for aim in reversed(ranked)}.values())
    areas = [aim for aim in ranked if aim[0].shape != SINGLE][:1]
    return list(dict.fromkeys(sorted(ranked, key=lambda aim: aim not in firsts)[:_AIMS] + areas))


def _weigh(veteran: Veteran, state: State, unit: Unit, order: Order) -> Option:
    rules, scorer = veteran.rules, veteran.scorer
    option = Option(order, rules.ends_at(state, order))
    option.exposure = scorer.cost_per_hp(unit) * scorer.exposure(state, unit, option.end)
    option.other_gain = scorer.style.caution * option.exposure - scorer.risk(state, unit, order)
    action = order.action
    if action is None:
        return option
    feet = rules.routes(state, unit, False).cost(order.to)
    option.other_gain += scorer.gain(state, unit, action, order.to, feet, state.units[order.target])
    order.aim = scorer.aim
    option.gain = scorer.gain_of(state, unit, order)
    for target in rules.targets(state, unit, order):
        if target.side != unit.side and action.aimed_at == AT_FOES:
            forecast = rules.forecast(state, unit, action, order.to, feet, target)
            option.other_gain -= scorer.gain_on(state, unit, action, order.to, feet, target)
            option.wounds[target.index] = forecast.dealt(target.hp)
            if action.condition_value > 0.0:
                option.condition_worths[target.index] = scorer.worth(state, target) * scorer.condition_share(
                    action, forecast, target
                )
    return option
