"""The positions in which a slow search finds a plan clearly better than a contender's.

Usage: python benchmarks/blunders.py GAME [mastermind:1000] [--suite typical] [--positions 300] [--out FOLDER]

Positions are the foes' first, second or third turn of a suite's fights, played by `veteran`. A blunder is one where a
change to one unit's order gains `--points` of the planner's score, on dice that the search has not seen.
"""

import argparse
import json
import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from arena import suite
from arena.fights import GAMES
from arena.miner import Miner
from arena.players import contender
from arena.runner import open_pool, rules_of
from arena.suite import Fight

from encounters.core.dice import SeededDice
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES
from encounters.core.state import UNDECIDED, State
from encounters.files.save import write_out
from planner.difficulty.intervals import share_interval
from planner.saved import positions
from planner.text.turn_plan import order_in_words
from policies.moving import feet_to_nearest_enemy
from policies.perception import as_known
from policies.policy import Plan
from policies.veteran.policy import Veteran

_ROUNDS = 3
_MOST_DICE = 1000


class Blunder(NamedTuple):
    name: str
    kind: str
    gain: float
    record: dict[str, Any]


def position(fight: Fight, dice: int) -> State | None:
    """As the foes are first to act in a round, unless the fight is over by then or they are leaving."""
    rules = rules_of(fight)
    state, player = rules.new_state(), Veteran(rules, 0)
    state.dice, state.spending_sides = SeededDice(dice), 0b11
    rules.begin(state)
    while state.result == UNDECIDED:
        first = state.next_ready()
        if first is None:
            rules.advance(state)
        elif first.side == FOES and state.round > dice % _ROUNDS:
            return None if state.broken[first.group] else state
        else:
            rules.apply(state, player.next_order(state, first))
    return None


def sampled(fights: list[Fight]) -> Iterator[tuple[Fight, int]]:
    """No two are the same, as openings often would be."""
    seen: set[object] = set()
    for turn, (place, fight) in product(range(_MOST_DICE), enumerate(fights)):
        state = position(fight, turn + place)
        if state is not None and (key := (fight.name, *((unit.at, unit.hp) for unit in state.units))) not in seen:
            seen.add(key)
            yield fight, turn + place


def kind_of(state: State, given: Order, better: Order) -> str:
    if (given.action is None) != (better.action is None):
        return "should act" if given.action is None else "should hold off"
    if given.action is not better.action:
        return "wrong action"
    if given.target != better.target:
        return "wrong target"
    was, now = (feet_to_nearest_enemy(state, state.units[given.unit], order.end) for order in (given, better))
    return "wrong square" if was == now else "should close in" if now < was else "should keep away"


def in_words(rules: Ruleset, state: State, plan: Plan) -> list[str]:
    trial, lines = state.copy(), []
    for order in plan.orders:
        if not trial.units[order.unit].ready:
            rules.give_turn(trial, trial.units[order.unit])
        lines.append(order_in_words(rules, trial, order, "").say)
        rules.rehearse(trial, order)
    return lines


def mine(foes: str, rollouts: int, least: float, sample: tuple[Fight, int]) -> Blunder | None:
    fight, dice = sample
    rules, state = rules_of(fight), position(fight, dice)
    assert state is not None
    known, plan = as_known(rules, state), contender(foes, rules, dice).plan(state)
    miner = Miner(rules, known, plan)
    change = miner.best_change(rollouts)
    if (gain := miner.confirmed_gain(change, least)) is None:
        return None
    given = next(order for order in reversed(plan.orders) if order.unit == change.order.unit)
    record = {
        "unit": state.units[given.unit].id,
        "planned": in_words(rules, known, plan),
        "better": in_words(rules, known, change.plan),
        **positions.save(write_out(fight.encounter()), rules, state),
    }
    return Blunder(f"{fight.name}-dice-{dice}", kind_of(known, given, change.order), gain, record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("foes", nargs="?", default="mastermind:1000")
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--rollouts", type=int, default=3000, help="the slow search's, for each position")
    parser.add_argument("--points", type=float, default=5.0)
    parser.add_argument("--out", type=Path, help="a folder for each blunder's position, with both plans")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    suite.add_arguments(parser)
    given = parser.parse_args()
    if given.positions < 1:
        parser.error("--positions must be at least 1")
    samples = list(islice(sampled(suite.chosen(parser, given, given.game)), given.positions))
    search, kinds = partial(mine, given.foes, given.rollouts, given.points / 100), Counter[str]()
    with open_pool(given.workers) as pool:
        for blunder in filter(None, pool.map(search, samples) if pool else map(search, samples)):
            kinds[blunder.kind] += 1
            print(f"{blunder.name}: {blunder.record['unit']}, {blunder.kind}, {100 * blunder.gain:+.1f}", flush=True)
            if given.out:
                given.out.mkdir(parents=True, exist_ok=True)
                (given.out / f"{blunder.name}.json").write_text(json.dumps(blunder.record, indent=1), "utf-8")
    low, high = share_interval(kinds.total(), len(samples))
    print(f"{kinds.total()} of {len(samples)} positions: {kinds.total() / len(samples):.1%} ({low:.1%} to {high:.1%})")
    for kind, number in kinds.most_common():
        print(f"{number:4} {kind}")


if __name__ == "__main__":
    main()
