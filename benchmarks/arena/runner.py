"""Playing contenders on the same fights and the same dice, on every core, with a log to resume from."""

import argparse
import json
import os
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.players import contender
from arena.suite import Fight
from encounters.core.dice import SeededDice
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from planner.difficulty.tally import play_numbered
from planner.search.evaluation import Evaluation, hp_left
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings

MEASURES = ("wins", "hp", "rounds", "score")
"""Whether the foes won, the share of the party's HP that they took, in how many rounds, and the planner's score."""
WINS, HP, ROUNDS, SCORE = range(len(MEASURES))

Figures = NDArray[np.float64]


class Bout(NamedTuple):
    fight: Fight
    heroes: str
    foes: str
    dice: int

    def key(self) -> str:
        """A fight that has been balanced afresh has a new one."""
        return f"{self.fight.name} {zlib.crc32(self.fight.text.encode()):08x} {self.heroes} {self.foes} {self.dice}"


@lru_cache(maxsize=64)
def rules_of(fight: Fight) -> Ruleset:
    return fight.encounter().build()


def play(bouts: list[Bout]) -> list[list[float]]:
    """The MEASURES of bouts that differ only in their dice."""
    fight, heroes, foes, _ = bouts[0]
    rules = rules_of(fight)
    players = contender(heroes, rules, 0), contender(foes, rules, 1)
    evaluation = Evaluation(rules, Veteran(rules, 0).scorer.appraisals, SearchSettings())
    opening, state, results = rules.new_state(), rules.new_state(), []
    state.dice = SeededDice(zlib.crc32(fight.name.encode()))
    for bout in bouts:
        state.load(opening)
        play_numbered(rules, state, *players, bout.dice, False)
        taken = hp_left(opening, HEROES) - hp_left(state, HEROES)
        score = evaluation.score(state, FOES, state.round)
        results.append([float(state.result == FOES), taken, float(state.round), score])
    return results


class Runner:
    def __init__(self, heroes: str, pool: ProcessPoolExecutor | None, log: Path | None) -> None:
        self._heroes, self._pool, self._log = heroes, pool, log
        lines = log.read_text("utf-8").splitlines() if log and log.exists() else []
        self._known: dict[str, list[float]] = dict(json.loads(line) for line in lines if line.endswith("]]"))

    def results(self, fights: Sequence[Fight], foes: Sequence[str], dice: range) -> Figures:
        """By contender, fight, dice and measure."""
        bouts = [Bout(fight, self._heroes, name, one) for fight in fights for name in foes for one in dice]
        wanted = (bout for bout in bouts if bout.key() not in self._known)
        batches = [list(batch) for _, batch in groupby(wanted, lambda bout: (bout.fight, bout.foes))]
        for batch, played in zip(batches, (self._pool.map if self._pool else map)(play, batches), strict=True):
            found = dict(zip(map(Bout.key, batch), played, strict=True))
            self._known |= found
            if self._log:
                with self._log.open("a", encoding="utf-8") as file:
                    file.writelines(f"\n{json.dumps(pair)}" for pair in found.items())
        figures = np.array([self._known[bout.key()] for bout in bouts], dtype=np.float64)
        return figures.reshape(len(fights), len(foes), len(dice), len(MEASURES)).swapaxes(0, 1)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--heroes", default="veteran")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--log", type=Path, help="keeps each result, so that a run can be resumed or extended")


@contextmanager
def open_pool(workers: int) -> Iterator[ProcessPoolExecutor | None]:
    """None for one worker, which is this process."""
    pool = ProcessPoolExecutor(workers) if workers > 1 else None
    try:
        yield pool
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


@contextmanager
def open_runner(given: argparse.Namespace) -> Iterator[Runner]:
    with open_pool(given.workers) as pool:
        yield Runner(given.heroes, pool, given.log)


def mean_and_error(figures: Figures) -> tuple[float, float]:
    """The error is the standard one."""
    spread = float(figures.std(ddof=1)) if figures.size > 1 else float("inf")
    return float(figures.mean()), spread / figures.size**0.5


def in_points(gaps: Figures) -> str:
    """Their mean, with its 95% interval."""
    mean, error = mean_and_error(gaps)
    return f"{100 * mean:+.1f} ±{196 * error:.1f}"
