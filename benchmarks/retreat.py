"""How many fleeing foes die when `veteran` heroes give chase: by the safest routes, and straight for the nearest exit.

Usage: python benchmarks/retreat.py GAME [--positions 200] [--dice 4] [--half report]

Each position is a generated fight, played until the foes break, or else called off in round 2, 3 or 4. Three maps in
four have one to three exits; the rest have an open edge. A foe that surrenders counts as dead if running straight got
it killed on the same dice, so giving up earns nothing.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import numpy as np
from arena.fights import GAMES, fight_text
from arena.suite import HALVES

from encounters.core.board.grid import square_name
from encounters.core.creature import DOWN
from encounters.core.dice import SeededDice, mix
from encounters.core.events import Event, Surrendered
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES
from encounters.core.state import DRAW, UNDECIDED, State
from encounters.files.load import parse_encounter
from policies.book import Book
from policies.policy import Policy, play
from policies.veteran.policy import Veteran

_FOES_GROUP = 1
_RESAMPLES = 2000
_TOUGHNESS = (0.8, 2.0)
_LAST_ROUNDS = (2, 3, 4)


def with_exits(game: str, number: int) -> Ruleset:
    dice = Random(f"exits {game} {number}")
    file = json.loads(fight_text(game, number, dice.uniform(*_TOUGHNESS)))
    file["groups"][_FOES_GROUP]["doctrine"] = "ruthless"
    rows = file["map"]["grid"]
    if dice.random() < 0.75:
        edge = [
            square_name(x, y)
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if (x in (0, len(row) - 1) or y in (0, len(rows) - 1)) and mark != "#"
        ]
        file["map"]["exits"] = dice.sample(edge, dice.randint(1, 3))
    rulings = {"rules": {"chase": True}} if game == "vagabond" else {}
    return parse_encounter(json.dumps(file | rulings), f"{game}-{number}.json").build()


def at_the_break(rules: Ruleset, seed: int, last_round: int) -> State | None:
    """The position as the first of the broken foes is about to move."""
    state, players = rules.new_state(), (Veteran(rules, 0), Veteran(rules, 1))
    state.dice = SeededDice(seed)
    rules.begin(state)
    while state.result == UNDECIDED:
        first = state.next_ready()
        if first is None:
            rules.advance(state)
            continue
        if first.side == FOES and state.round >= last_round:
            state.withdraw(_FOES_GROUP)
        if first.side == FOES and state.broken[_FOES_GROUP]:
            return state
        rules.apply(state, players[first.side].next_order(state, first))
    return None


def positions(game: str, half: str) -> Iterator[tuple[Ruleset, State]]:
    for number in count(HALVES.index(half), len(HALVES)):
        rules = with_exits(game, number)
        state = at_the_break(rules, number, _LAST_ROUNDS[number // len(HALVES) % len(_LAST_ROUNDS)])
        if state is not None:
            yield rules, state


def flight(rules: Ruleset, start: State, heroes: Policy, foes: Policy, seed: int) -> tuple[set[int], set[int], State]:
    """Who died, who surrendered, and how it ended."""
    state = start.copy()
    events: list[Event] = []
    state.dice, state.sink = SeededDice(seed), events
    play(rules, state, heroes, foes)
    dead = {foe.index for foe in state.side(FOES) if foe.out == DOWN and not start.units[foe.index].out}
    return dead, {event.unit for event in events if isinstance(event, Surrendered)}, state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--dice", type=int, default=4, help="how many times each position is played")
    parser.add_argument("--half", choices=HALVES, default="report")
    given = parser.parse_args()
    rows = []
    for number, (rules, start) in enumerate(islice(positions(given.game, given.half), given.positions)):
        heroes, straight, safely = Veteran(rules, 0), Book(rules, 1), Veteran(rules, 1)
        row = np.zeros(7)
        for dice in range(given.dice):
            dead, taken, end = flight(rules, start, heroes, straight, mix(number, dice))
            lost, given_up, other_end = flight(rules, start, heroes, safely, mix(number, dice))
            fleeing = sum(not foe.out for foe in start.side(FOES))
            unfinished = (end.result == DRAW) + (other_end.result == DRAW)
            row += (len(dead), len(lost | (given_up & dead)), len(lost), len(taken), len(given_up), fleeing, unfinished)
        rows.append(row)
    table = np.array(rows)
    dead, charged, lost, taken, given_up, fleeing, unfinished = table.sum(axis=0)
    drawn = table[np.random.default_rng(0).integers(len(table), size=(_RESAMPLES, len(table)))].sum(axis=1)
    low, high = np.percentile(1 - drawn[:, 1] / drawn[:, 0], (2.5, 97.5))
    print(f"{given.game}, {given.half} half, {len(table)} positions, {fleeing:.0f} fugitives, {unfinished:.0f} draws")
    print(f"straight  {dead / fleeing:6.1%} die  {taken / fleeing:6.1%} surrender")
    print(f"safest    {lost / fleeing:6.1%} die  {given_up / fleeing:6.1%} surrender")
    print(f"{1 - charged / dead:.1%} fewer die ({low:.1%} to {high:.1%}), with no credit for surrenders")


if __name__ == "__main__":
    main()
