"""How hard the mastermind thinks."""

from dataclasses import dataclass
from math import inf
from time import perf_counter

DEFAULT_SECONDS = 0.7
_DRAFTING_SHARE = 0.3
_STEPS_A_ROLLOUT = 10
"""A rollout of a small fight plays about this many orders."""


@dataclass(frozen=True)
class Effort:
    """For one group's turn. With `rollouts` the clock is ignored, and a seed repeats exactly."""

    seconds: float = DEFAULT_SECONDS
    rollouts: int | None = None
    workers: int | None = None
    """How many processes may share a search that goes by the clock. None for one a core."""

    @property
    def processes(self) -> int | None:
        return self.workers if self.rollouts is None else 1


class SearchBudget:
    """One search's Effort, as it is spent. `perf_counter` is system-wide, so a worker's copy keeps the same time."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.rollouts = 0
        self._began = perf_counter()

    def seconds(self) -> float:
        return perf_counter() - self._began

    def deadline(self) -> float:
        """By `perf_counter`."""
        return inf if self.effort.rollouts is not None else self._began + self.effort.seconds

    def is_late(self) -> bool:
        return perf_counter() >= self.deadline()

    def spent(self) -> float:
        """The share used so far."""
        if self.effort.rollouts is not None:
            return self.rollouts / max(self.effort.rollouts, 1)
        return self.seconds() / self.effort.seconds if self.effort.seconds else 1.0

    def drafting_left(self) -> float:
        """The seconds left for drawing up plans. With `rollouts` there is no hurry."""
        if self.effort.rollouts is not None:
            return inf
        return self.effort.seconds * _DRAFTING_SHARE - self.seconds()

    def allows_steps(self, steps: float) -> bool:
        """Whether an exact search that has played this many single orders may go on."""
        if self.effort.rollouts is not None:
            return steps < _STEPS_A_ROLLOUT * self.effort.rollouts
        return self.drafting_left() > 0

    def allows_rollouts(self, count: int, share: float) -> bool:
        """Whether that many more can be played without passing a share of the whole."""
        if self.effort.rollouts is not None:
            return self.rollouts + count <= self.effort.rollouts * share + 1e-9
        return self.spent() < share
