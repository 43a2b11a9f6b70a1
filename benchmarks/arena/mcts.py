"""OpenSpiel's MCTS bot, playing our engine through an adapter. It needs the `bench` extra.

Each unit's order is one move of the game. To give the bot a fair chance it chooses among sensible orders, not among
every square. The dice after each order are a chance node over a few streams.
"""

from typing import Any

import pyspiel

from encounters.core.board.places import NOWHERE, OUT_OF_REACH
from encounters.core.creature import AT_FOES, AT_SELF, Unit
from encounters.core.dice import SeededDice, mix
from encounters.core.orders import Order, move
from encounters.core.ruleset import Ruleset
from encounters.core.state import DRAW, UNDECIDED, State
from planner.search.effort import Effort
from policies.moving import close_on, feet_to_nearest_enemy, run_for_exit, stand_for
from policies.policy import Policy

_STREAMS = 8
_MOST_ORDERS = 512
_EXPLORATION = 1.4


def sensible_orders(rules: Ruleset, state: State, unit: Unit) -> list[Order]:
    """Each action on each target from the nearest place; with none, a run at each enemy; and backing off."""
    if state.broken[unit.group]:
        return [run_for_exit(rules, state, unit)]
    routes = rules.routes(state, unit, False)
    orders = []
    for action in unit.creature.options:
        if not action.is_fallback and (action.aimed_at == AT_FOES or action.condition_value or action.heals):
            if rules.can_use(state, unit, action):
                side = state.side(1 - unit.side if action.aimed_at == AT_FOES else unit.side)
                for target in [unit] if action.aimed_at == AT_SELF else side:
                    if not target.out and (place := stand_for(rules, routes, action, target)) != NOWHERE:
                        orders.append(Order(unit.index, place, action, target.index))
    refuges = [unit.at, *(place for place in routes.outermost(0) if routes.cost(place) != OUT_OF_REACH)]
    away = Order(unit.index, max(refuges, key=lambda place: feet_to_nearest_enemy(state, unit, place)))
    if not any(order.action and order.action.aimed_at == AT_FOES for order in orders):
        dash = rules.can_dash(state, unit)
        routes = rules.routes(state, unit, dash)
        places = {close_on(routes, enemy) for enemy in state.enemies(unit) if not enemy.out} - {NOWHERE}
        orders += [move(unit.index, place, dash) for place in sorted(places)]
    return [*orders, away][:_MOST_ORDERS]


class Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, rules: Ruleset) -> None:
        kinds = pyspiel.GameType
        kind = kinds(
            "foemind", "Foemind", kinds.Dynamics.SEQUENTIAL, kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            kinds.Information.PERFECT_INFORMATION, kinds.Utility.ZERO_SUM, kinds.RewardModel.TERMINAL,
            2, 2, False, False, False, False, {},
        )  # fmt: skip
        super().__init__(kind, pyspiel.GameInfo(_MOST_ORDERS, _STREAMS, 2, -1.0, 1.0, 0.0, 1 << 20), {})
        self.rules = rules

    def new_initial_state(self) -> "Position":
        return Position(self)


class Fight:
    """What OpenSpiel copies when it clones a position."""

    def __init__(self, rules: Ruleset, state: State, seed: int) -> None:
        self.rules, self.state, self.seed = rules, state, seed
        self.chosen: Order | None = None
        self.orders: list[Order] = []

    def __deepcopy__(self, memo: dict[int, object]) -> "Fight":
        twin = Fight(self.rules, self.state.copy(), self.seed)
        twin.chosen, twin.orders = self.chosen, self.orders
        return twin


class Position(pyspiel.State):  # type: ignore[misc]
    fight: Fight

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.fight.chosen else self.fight.state.units[self.fight.orders[0].unit].side

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(len(self.fight.orders)))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(stream, 1 / _STREAMS) for stream in range(_STREAMS)]

    def _apply_action(self, action: int) -> None:
        fight = self.fight
        state, rules = fight.state, fight.rules
        if fight.chosen is None:
            fight.chosen = fight.orders[action]
            return
        fight.seed = mix(fight.seed, action)
        state.dice = SeededDice(fight.seed)
        rules.apply(state, fight.chosen)
        fight.chosen = None
        while state.result == UNDECIDED and (unit := state.next_ready()) is None:
            rules.advance(state)
        if state.result == UNDECIDED and unit is not None:
            fight.orders = sensible_orders(rules, state, unit)

    def _action_to_string(self, player: int, action: int) -> str:
        return str(action)

    def is_terminal(self) -> bool:
        return self.fight.state.result != UNDECIDED

    def returns(self) -> list[float]:
        result = self.fight.state.result
        return [0.0 if result in (UNDECIDED, DRAW) else 1.0 if side == result else -1.0 for side in range(2)]


class Mcts(Policy):
    """A group's effort is shared evenly among its units."""

    def __init__(self, rules: Ruleset, seed: int, effort: Effort) -> None:
        super().__init__(rules, seed)
        self.spends_resources = True
        self._game = Game(rules)
        self._effort = effort

    def order(self, state: State, unit: Unit) -> Order:
        position = self._game.new_initial_state()
        position.fight = Fight(self.rules, state.copy(), self.draw(1 << 30))
        orders = position.fight.orders = sensible_orders(self.rules, state, unit)
        if len(orders) == 1:
            return orders[0]
        units = sum(not other.out and other.group == unit.group for other in state.units)
        rollouts, seed = self._effort.rollouts, self.draw(1 << 30)
        bot = pyspiel.MCTSBot(
            self._game,
            pyspiel.RandomRolloutEvaluator(1, seed),
            _EXPLORATION,
            1 << 30 if rollouts is None else max(-(-rollouts // units), 2),
            max_memory_mb=500,
            solve=False,
            seed=seed,
            verbose=False,
            max_wall_clock_time=self._effort.seconds / units if rollouts is None else -1.0,
        )
        root = bot.mcts_search(position)  # `step` crashes on a game written in Python.
        return orders[root.best_child().action if root.children else self.draw(len(orders))]
