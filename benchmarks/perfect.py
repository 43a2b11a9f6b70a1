"""How far `mastermind`, with its own expectimax off, falls short of perfect play on fights small enough to solve.

Usage: python benchmarks/perfect.py GAME [--fights 8] [--dice 10] [--rollouts 1000]

Perfect play is the best reply to `veteran` heroes, over every legal order. Each order that a contender gives is
charged what it loses against the best one, and a fight's charges add up to its shortfall in win chance.
"""

import argparse
import json
from random import Random
from statistics import mean, stdev
from typing import Any

from arena.fights import GAMES
from arena.players import contender

from encounters.core.creature import Unit
from encounters.core.dice import SeededDice
from encounters.core.orders import Order, move
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES
from encounters.core.state import UNDECIDED, State
from encounters.files.load import parse_encounter
from planner.search.endgame import Endgame
from policies.veteran.policy import Veteran

_MAPS = (["...."], ["..:."], ["..", ".#", ".#"], [".::."])


def small_fight(game: str, number: int) -> Ruleset:
    """Two foes against one hero, or one against two, in four squares."""
    dice = Random(f"small {game} {number}")
    sides = dice.choice((("heroes", "foes", "foes"), ("heroes", "heroes", "foes")))
    grid = dice.choice(_MAPS)
    places = [f"{'ABCDE'[x]}{y + 1}" for y, row in enumerate(grid) for x, mark in enumerate(row) if mark != "#"]
    creatures: dict[str, dict[str, Any]] = {}
    for index, side in enumerate(sides):
        hp, kind = 1 + (sides.count(side) == 1) + dice.randint(0, 1), dice.choice(("melee", "melee", "ranged"))
        if game == "andrus":
            block: dict[str, Any] = {"body": dice.randint(2, 4), "speed": 2, "wit": 1, "health": 1 + hp}
            block["actions"] = [{"name": "Hit", "attack": kind, "pool": "body+strike"}]
        elif side == "foes":
            block = {"hp": hp, "speed": 10, "actions": [{"name": "Hit", "attack": kind, "damage": "1"}]}
        else:
            stats = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence"), dice.randint(3, 5))
            block = {"stats": {**stats, "luck": 1}, "hp": hp, "weapons": ["sling" if kind == "ranged" else "unarmed"]}
        creatures[f"unit{index}"] = block
    spots = dict(zip(creatures, sorted(dice.sample(places, 3)), strict=True))
    groups = [
        {
            "side": side,
            "members": [{"is": name, "at": spots[name]} for name, own in zip(spots, sides, strict=True) if own == side],
        }
        for side in ("heroes", "foes")
    ]
    file = {"ruleset": game, "map": {"grid": grid}, "creatures": creatures, "groups": groups}
    order = {"initiative": dice.sample(list(creatures), 3)} if game == "andrus" else {}
    return parse_encounter(json.dumps(file | order), "small.json").build()


def every_order(rules: Ruleset, state: State, unit: Unit) -> list[Order]:
    orders = [move(unit.index, place, True) for place in rules.routes(state, unit, True).places()]
    for place in rules.routes(state, unit, False).places():
        orders.append(Order(unit.index, place))
        for action in unit.creature.options:
            for target in state.units:
                order = Order(unit.index, place, action, target.index)
                if (target is unit or target.side != unit.side) and not rules.refusal(state, order):
                    feet = rules.routes(state, unit, False).cost(place)
                    for end in rules.routes_after(state, unit, order, feet).places():
                        orders.append(order.copy())
                        orders[-1].end = end
    return [order for order in orders if not rules.refusal(state, order)]


def shortfall(rules: Ruleset, solved: Endgame, name: str, stream: int) -> float:
    state, heroes, foes = _opening(rules), Veteran(rules, 0), contender(name, rules, 1)
    state.dice = SeededDice(1, stream)
    foes.start(stream)
    lost = 0.0
    while state.result == UNDECIDED:
        first = state.next_ready()
        if first is None:
            rules.advance(state)
            continue
        player = foes if first.side == FOES else heroes
        order = player.order(state, player.pick(state, first))
        if first.side == FOES:
            worths = {one.key(): worth for one, worth in solved.worths(state)}
            lost += max(worths.values()) - worths[order.key()]
        rules.apply(state, order)
    return lost


def _opening(rules: Ruleset) -> State:
    state = rules.new_state()
    state.dice = SeededDice(0)
    rules.begin(state)
    state.spending_sides = 3
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--fights", type=int, default=8)
    parser.add_argument("--dice", type=int, default=10)
    parser.add_argument("--rollouts", type=int, default=1000)
    given = parser.parse_args()
    lost: dict[str, list[float]] = {"book": [], "veteran": [], f"mastermind:{given.rollouts}:endgame=0": []}
    for number in range(given.fights):
        rules = small_fight(given.game, number)
        solved = Endgame(Veteran(rules, 0), FOES, lambda state, unit: every_order(rules, state, unit))  # noqa: B023
        solved.solve(_opening(rules), lambda steps: True)
        for name, found in lost.items():
            found += (shortfall(rules, solved, name, stream) for stream in range(given.dice))
        rows = "  ".join(f"{name} -{mean(found[-given.dice :]):.1%}" for name, found in lost.items())
        print(f"fight {number}: perfect play wins {solved.value(_opening(rules)):.1%}  {rows}", flush=True)
    for name, found in lost.items():
        print(f"{name}: {100 * mean(found):.1f} ±{196 * stdev(found) / len(found) ** 0.5:.1f} points short")


if __name__ == "__main__":
    main()
