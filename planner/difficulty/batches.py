"""Sharing a run of fights out among processes."""

import os
import signal
import time
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any

from encounters.core.dice import mix
from encounters.core.scenario import FOES, HEROES
from encounters.files.encounter import Encounter
from planner.difficulty.tally import Tally, play_fights
from planner.interrupts import deaf_to_interrupts
from planner.players import make_policy
from planner.search.effort import Effort

BATCH_SECONDS = 0.1
WARM_SECONDS = 0.3
"""The first fights fill the caches, and say little about the pace of the rest."""
POOL_SECONDS = 1.5
"""With less work left than this, starting workers costs more than it saves."""


@dataclass(frozen=True)
class Match:
    """Plain data, from which each process builds its own rules and policies."""

    encounter: Encounter
    heroes: str
    foes: str
    seed: int
    effort: Effort
    state: dict[str, Any] | None = None
    """For a saved fight, the State to play on from, by name."""


@dataclass(frozen=True)
class Batch:
    tally: Tally
    seconds: float
    process: int


class Arena:
    def __init__(self, match: Match) -> None:
        self.rules = match.encounter.build()
        self._seed = match.seed
        self._heroes = make_policy(match.heroes, self.rules, mix(match.seed, HEROES), match.effort)
        self._foes = make_policy(match.foes, self.rules, mix(match.seed, FOES), match.effort)
        self.match = match
        self._voyage = None
        self.start = None
        if match.state is not None:
            from planner.table.named import Names

            self.start = Names(self.rules).restore(match.state)
        elif match.encounter.is_at_sea:
            from planner.ships.voyage import Voyage

            self._voyage = Voyage(match.encounter, self.rules.scenario)

    def play(self, first: int, count: int) -> Batch:
        started = time.perf_counter()
        if self._voyage is None:
            tally = play_fights(self.rules, self._heroes, self._foes, self._seed, first, count, self.start)
        else:
            crews, captains = (self._heroes, self._foes), (self.match.heroes, self.match.foes)
            tally = self._voyage.play_fights(self.rules, crews, captains, self._seed, first, count)
        return Batch(tally, time.perf_counter() - started, os.getpid())


def batches(arena: Arena, fights: int, workers: int | None) -> Generator[Batch, None, None]:
    """Play fights 0 up to `fights`, each once: here at first, and then in workers if enough are left."""
    done, size, spent = 0, 1, 0.0
    while done < fights:
        batch = arena.play(done, min(size, fights - done))
        yield batch
        done += batch.tally.fights
        spent += batch.seconds
        each = max(batch.seconds / batch.tally.fights, 1e-9)
        size = max(1, min(2 * size, int(BATCH_SECONDS / each)))
        if workers != 1 and fights - done > 1 and spent >= WARM_SECONDS and (fights - done) * each > POOL_SECONDS:
            import loky  # Unlike multiprocessing's, its workers do not run the caller's script again.

            workers = min(workers or loky.cpu_count(), -((done - fights) // size))
            if workers > 1:
                yield from _pooled(arena.match, range(done, fights, size), workers)
                return


def _pooled(match: Match, firsts: range, workers: int) -> Iterator[Batch]:
    import loky

    pool = loky.ProcessPoolExecutor(workers, initializer=_enter, initargs=(match,))
    jobs = (pool.submit(_play, first, min(firsts.step, firsts.stop - first)) for first in firsts)
    running: set[Future[Batch]] = set()
    try:
        with deaf_to_interrupts():
            running.update(islice(jobs, workers))
        while running:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            running.update(islice(jobs, len(finished)))
            for job in finished:
                yield job.result()
    finally:
        pool.shutdown(kill_workers=True)


_arena: Arena


def _enter(match: Match) -> None:
    global _arena
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _arena = Arena(match)


def _play(first: int, count: int) -> Batch:
    return _arena.play(first, count)
