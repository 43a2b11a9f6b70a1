"""The foes' win rate under each contender, on the arena's fights and the same dice.

Usage: python benchmarks/strength.py GAME book veteran mastermind:1000 [--heroes veteran] [--dice 20] [--log FILE]

Each row has its 95% interval, and its paired gain over every row above it.
"""

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
from arena import suite
from arena.fights import GAMES
from arena.players import contender
from numpy.typing import NDArray

from encounters.core.dice import mix
from planner.difficulty.intervals import share_interval
from planner.difficulty.tally import play_fights

Bout = tuple[str, int, int, str, str]
"""Game, fight, dice, heroes and foes."""


def play(bout: Bout) -> tuple[int, int]:
    """Whether the foes won, and in how many rounds."""
    game, number, dice, heroes, foes = bout
    rules = suite.rules_of(game, number)
    tally = play_fights(rules, contender(heroes, rules, 0), contender(foes, rules, 1), mix(1, number), dice, 1)
    return tally.foes_win, tally.rounds


def results(bouts: list[Bout], workers: int | None, log: Path | None) -> dict[Bout, tuple[int, int]]:
    """A log keeps each result as it comes, so a long run can be stopped, resumed or extended."""
    lines: Iterator[list[list[object]]] = map(json.loads, log.read_text().splitlines() if log and log.exists() else [])
    known: dict[Bout, tuple[int, int]] = {tuple(bout): tuple(result) for bout, result in lines}  # type: ignore[misc]
    wanted = [bout for bout in bouts if bout not in known]
    with ProcessPoolExecutor(workers) as pool:
        for bout, result in zip(wanted, pool.map(play, wanted), strict=True):
            known[bout] = result
            if log:
                with log.open("a") as file:
                    print(json.dumps([bout, result]), file=file)
    return known


def gain(wins: NDArray[np.int64], others: NDArray[np.int64]) -> str:
    differences = wins - others
    return f"{100 * differences.mean():+.1f} ±{196 * differences.std(ddof=1) / np.sqrt(len(differences)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("foes", nargs="*")
    parser.add_argument("--heroes", default="veteran")
    parser.add_argument("--half", choices=suite.HALVES, default="report")
    parser.add_argument("--dice", type=int, default=20, help="how many times each fight is played")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--rebalance", action="store_true", help="balance the fights afresh first")
    given = parser.parse_args()
    if given.rebalance:
        suite.rebalance(given.game)
    trials = list(product(range(given.dice), suite.numbers(given.game, given.half)))
    bouts = [(given.game, number, dice, given.heroes, foes) for dice, number in trials for foes in given.foes]
    known = results(bouts, given.workers, given.log)
    rows: dict[str, NDArray[np.int64]] = {}
    print(f"{given.game}, {given.half} half, {given.heroes} heroes, {len(trials)} fights a row")
    for foes in given.foes:
        wins, rounds = np.array([known[given.game, number, dice, given.heroes, foes] for dice, number in trials]).T
        low, high = share_interval(int(wins.sum()), len(wins))
        gains = "".join(f"  {gain(wins, others)} over {name}" for name, others in rows.items())
        print(f"{foes:32} {wins.mean():6.1%} ({low:.1%} to {high:.1%})  {rounds.mean():4.1f} rounds{gains}")
        rows[foes] = wins


if __name__ == "__main__":
    main()
