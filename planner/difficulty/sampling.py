"""Playing several pairings in turn, each until its intervals are tight enough."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

from planner.difficulty.batches import Batch, Match
from planner.difficulty.census import Census, add_census, no_census
from planner.difficulty.intervals import share_interval
from planner.difficulty.totals import Tally
from planner.difficulty.workers import Job, Pace, Workers

LOOK_EVERY = 250
"""Whether to stop is asked only at multiples of this, so the answer does not depend on how fights were shared out."""
FIRST_LOOK = 1500
"""An earlier look would stop on a lucky streak, and intervals near 0 and 1 would miss too often."""


def is_tight(count: int, fights: int, within: float) -> bool:
    if fights < FIRST_LOOK or fights % LOOK_EVERY:
        return False
    low, high = share_interval(count, fights)
    return max(high - count / fights, count / fights - low) <= within


@dataclass(frozen=True)
class Limit:
    within: float = 0.0
    """Stop once the shares of wins and of fights with a death are each known to within this."""
    fights: float = inf
    turns: float = inf
    """Stop at the first look past this many creature turns."""


class Sample:
    """Fights 0 up to `tally.fights` of one pairing."""

    def __init__(self, match: Match, limit: Limit, with_census: bool = False) -> None:
        self.match, self.limit = match, limit
        self.tally = Tally()
        self.census: Census | None = None
        self._with_census = with_census
        self._pace, self._asked = Pace(), 0

    @property
    def is_settled(self) -> bool:
        tally = self.tally
        return all(is_tight(count, tally.fights, self.limit.within) for count in (tally.heroes_win, tally.someone_dies))

    @property
    def is_done(self) -> bool:
        tally, limit = self.tally, self.limit
        is_spent = tally.creature_turns >= limit.turns and tally.fights % LOOK_EVERY == 0
        return self.is_settled or is_spent or tally.fights >= limit.fights

    def next_job(self) -> Job | None:
        can_stop_early = self.limit.within > 0 or self.limit.turns < inf
        to_next_look = LOOK_EVERY - self._asked % LOOK_EVERY if can_stop_early else inf
        count = int(min(self._pace.size, to_next_look, self.limit.fights - self._asked))
        if count <= 0 or self.is_done:
            return None
        self._asked += count
        return Job(self.match, self._asked - count, count, self._with_census)

    def add(self, batch: Batch) -> None:
        if self.is_done:
            return
        self._pace.note(batch)
        if batch.census is not None:
            self.census = self.census or no_census()
            add_census(self.census, batch.census)
        self.tally = self.tally.plus(batch.tally)

    def rewind(self) -> None:
        """Forget the jobs that were asked for and never came back."""
        self._asked = self.tally.fights


def play_samples(workers: Workers, samples: list[Sample], until: float, tick: Callable[[], object]) -> None:
    """Until all are done, or `perf_counter` passes `until`."""

    def jobs() -> Iterator[Job]:
        while round_of_jobs := [job for sample in samples if (job := sample.next_job())]:
            yield from round_of_jobs

    for sample in samples:
        sample.rewind()
    for job, batch in workers.play(jobs(), until):
        next(sample for sample in samples if sample.match is job.match).add(batch)
        tick()
        if all(sample.is_done for sample in samples):
            return
