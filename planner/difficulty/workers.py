"""Sharing work out among processes, with results in a fixed order."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from math import inf
from threading import local
from time import perf_counter
from typing import Any, Self, TypeVar

from planner.arguments import counted
from planner.difficulty.batches import Arena, Batch, Match
from planner.difficulty.totals import Tally, total_of
from planner.workers import can_fork, cores, deaf_to_interrupts, new_pool

T = TypeVar("T")
R = TypeVar("R")

MAX_WORKERS = 256
BATCH_SECONDS = 0.1
FORK_AFTER = 0.1
SPAWN_AFTER = 1.5
"""Work is done in this process until it has taken about as long as starting workers would."""
_AHEAD = 32
"""How many finished items a worker may leave waiting behind a slow one."""
_mine = local()


@dataclass(frozen=True)
class Job:
    match: Match
    first: int
    count: int
    with_census: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.match.packed, self.first, self.count, self.with_census)


def play_job(job: Job) -> Batch:
    return arena_of(job.match).play(job.first, job.count, job.with_census)


def arena_of(match: Match) -> Arena:
    """Each thread keeps its last few, since an Arena's caches take a while to fill."""
    arenas: deque[Arena] = vars(_mine).setdefault("arenas", deque(maxlen=4))
    arena = next((one for one in arenas if one.match is match or one.match.packed == match.packed), None)
    if arena is None:
        arena = Arena(match)
        arenas.append(arena)
    return arena


class Pace:
    """Sizes jobs so that each takes about BATCH_SECONDS."""

    def __init__(self) -> None:
        self.size = 1

    def note(self, batch: Batch) -> None:
        fights = batch.tally.fights
        if fights >= self.size or batch.seconds > BATCH_SECONDS:
            self.size = max(1, min(4 * fights, int(BATCH_SECONDS * fights / max(batch.seconds, 1e-9))))


class Workers:
    """Up to `count` processes, or one a core. They start only once there is work enough."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count if count is None else counted("workers", count, MAX_WORKERS)
        self._spent = 0.0
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        vars(_mine).clear()
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def map(self, function: Callable[[T], R], items: Iterable[T], until: float = inf) -> Generator[R, None, None]:
        """Results in order, until `perf_counter` passes `until`. Items are drawn only a little ahead."""
        items = iter(items)
        for item in items:
            if (began := perf_counter()) >= until:
                return
            if self._wants_pool():
                yield from self._pooled(function, chain([item], items), until)
                return
            result = function(item)
            self._spent += perf_counter() - began
            yield result

    def play(self, jobs: Iterable[Job], until: float = inf) -> Generator[tuple[Job, Batch], None, None]:
        sent: deque[Job] = deque()

        def noted() -> Iterator[Job]:
            for job in jobs:
                sent.append(job)
                yield job

        for batch in self.map(play_job, noted(), until):
            yield sent.popleft(), batch

    def batches(self, match: Match, fights: int, first: int = 0) -> Iterator[Batch]:
        """Play the fights numbered from `first`, each once."""
        pace = Pace()

        def jobs(start: int, stop: int) -> Iterator[Job]:
            while start < stop:
                yield (job := Job(match, start, min(pace.size, stop - start)))
                start += job.count

        for batch in self.map(play_job, jobs(first, first + fights)):
            pace.note(batch)
            yield batch

    def tally(self, match: Match, fights: int, first: int = 0) -> Tally:
        return total_of(batch.tally for batch in self.batches(match, fights, first))

    def _wants_pool(self) -> bool:
        if self._pool is None and self._spent < (FORK_AFTER if can_fork() else SPAWN_AFTER):
            return False
        self._count = self._count or cores()
        return self._count > 1

    def _pooled(self, function: Callable[[T], R], items: Iterator[T], until: float) -> Iterator[R]:
        count = self._count or 1
        queued: deque[Future[R]] = deque()
        if self._pool is None:
            self._pool = new_pool(count)
            with deaf_to_interrupts():
                queued.append(self._pool.submit(function, next(items)))
        while (left := until - perf_counter()) > 0:
            running = [job for job in queued if not job.done()]
            room = max(0, min(2 * count - len(running), _AHEAD * count - len(queued)))
            added = [self._pool.submit(function, item) for item in islice(items, room)]
            queued += added
            if not queued:
                return
            if queued[0].done():
                yield queued.popleft().result()
            else:
                wait(running + added, None if left == inf else left, FIRST_COMPLETED)


def _unpack(packed: bytes, first: int, count: int, with_census: bool) -> Job:
    return Job(_match(packed), first, count, with_census)


@lru_cache(maxsize=4)
def _match(packed: bytes) -> Match:
    match: Match = pickle.loads(packed)
    vars(match)["packed"] = packed
    return match
