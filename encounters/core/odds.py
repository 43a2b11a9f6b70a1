"""Exact odds, by running the rules through every fall of the dice."""

from collections.abc import Callable

from encounters.core.dice import ExactDice
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.snapshot import position_key
from encounters.core.state import State
from encounters.core.unit import LENT_HP


def outcomes(
    states: list[tuple[State, float]], step: Callable[[State], None], takes_options: bool = False
) -> list[tuple[State, float]]:
    """Every position that `step` can lead to from some weighted positions, with equal ones merged."""
    merged: dict[tuple[object, ...], tuple[State, float]] = {}
    for state, weight in states:
        scratch = state.copy()
        dice = scratch.dice = ExactDice()
        dice.takes_options = takes_options
        while True:
            step(scratch)
            key = position_key(scratch)
            known = merged.get(key)
            chance = weight * dice.chance
            merged[key] = (scratch.copy(), chance) if known is None else (known[0], known[1] + chance)
            if not dice.next_branch():
                break
            scratch.load(state)
    return list(merged.values())


def damage_odds(rules: Ruleset, state: State, order: Order) -> dict[int, float]:
    """The chance of each amount of damage that a legal order deals to its target, not capped by HP."""
    assert order.action is not None
    start = state.copy()
    start.canny = 0
    unit = start.units[order.unit]
    feet = rules.routes(start, unit, False).cost(order.to)
    rules.arrive(start, unit, order)
    start.units[order.target].hp += LENT_HP
    full = start.units[order.target].hp
    states = [(start, 1.0)]
    for strike in rules.strikes(order.action):

        def step(now: State) -> None:
            rules.strike(now, now.units[order.unit], strike, feet, now.units[order.target])  # noqa: B023

        states = outcomes(states, step)
    odds: dict[int, float] = {}
    for after, chance in states:
        amount = max(full - after.units[order.target].hp, 0)
        odds[amount] = odds.get(amount, 0.0) + chance
    return dict(sorted(odds.items()))
