"""A search's rollouts in batches, which workers can share. They import this, so it must not import the solver."""

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from typing import Generic, Protocol, TypeVar

from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.search.effort import SearchBudget
from planner.search.rollouts import Ending, Rollouts
from policies.policy import Plan
from policies.weights import SearchSettings

R = TypeVar("R")

_FRESH_STREAMS = 1 << 25
_MOST_ENDINGS = 4000
"""For each plan. More would tell a GM nothing, and adding up very short fights would take the search past its time."""
_WORTH_SHARING = 0.003
"""In seconds. A shorter batch would be over before a worker had read it."""


@dataclass(frozen=True)
class Part:
    """One process's part of a batch. Number 0 is the searching process's own."""

    number: int
    of: int
    run: int
    """Streams are dealt out this many at a time, so that every process meets the careless opponent as often."""

    def streams(self) -> Iterator[int]:
        """Counted from the batch's first."""
        return (stream for stream in count() if stream // self.run % self.of == self.number)


@dataclass(frozen=True)
class Batch(Generic[R]):
    """Plans to try. Each process plays them on its own part of the dice, until the time is up."""

    side: int
    plans: list[Plan]
    budget: SearchBudget
    until: float
    """The share of the budget to stop at."""

    def seconds_left(self) -> float:
        return (self.until - self.budget.spent()) * self.budget.effort.seconds

    def play(self, rollouts: Rollouts, state: State, part: Part) -> list[R]:
        """A result for each plan."""
        raise NotImplementedError


@dataclass(frozen=True)
class Scores(Batch[dict[int, float]]):
    """Each plan's score, by stream, on the streams that it has not `had`."""

    first_stream: int
    had: list[frozenset[int]]

    def play(self, rollouts: Rollouts, state: State, part: Part) -> list[dict[int, float]]:
        budget, found = self.budget, [dict[int, float]() for _ in self.plans]
        for number in part.streams():
            stream = self.first_stream + number
            due = [place for place, streams in enumerate(self.had) if stream not in streams]
            if not budget.allows_rollouts(len(due), self.until):
                break
            for place in due:
                score = rollouts.score(state, self.side, self.plans[place], stream)
                if budget.is_late():
                    return found
                found[place][stream] = score
                budget.rollouts += 1
                if part.number and budget.spent() >= self.until:
                    return found  # A worker that finished its stream would keep the search waiting.
        return found


@dataclass(frozen=True)
class Endings(Batch[list[Ending]]):
    """Whole fights on fresh dice, as many for each plan."""

    def play(self, rollouts: Rollouts, state: State, part: Part) -> list[list[Ending]]:
        budget, endings, slowest = self.budget, [list[Ending]() for _ in self.plans], 0.0
        turns = ((fight, place) for fight in part.streams() for place in range(len(self.plans)))
        while len(endings[-1]) < _MOST_ENDINGS and (before := budget.spent()) + slowest < self.until:
            fight, place = next(turns)
            ending = rollouts.finish(state, self.side, self.plans[place], _FRESH_STREAMS + fight)
            if budget.is_late():
                break
            endings[place].append(ending)
            budget.rollouts += 1
            slowest = max(slowest, budget.spent() - before) if budget.effort.rollouts is None else 0.0
        return [own[: len(endings[-1])] for own in endings]


@dataclass(frozen=True)
class Task(Generic[R]):
    """A batch, with what another process needs to play it as this one would."""

    batch: Batch[R]
    seed: int
    settings: SearchSettings

    def play(self, rollouts: Rollouts, state: State, part: int, parts: int) -> list[R]:
        rollouts.deadline = self.batch.budget.deadline()
        return self.batch.play(rollouts, state, Part(part, parts, self.settings.careless_one_in))


class Workers(Protocol):
    """Other processes that have built the same fight."""

    rules: Ruleset

    def ready(self) -> int:
        """How many could take a task now."""

    def share(self, task: Task[R], rollouts: Rollouts, state: State) -> list[list[R]]:
        """Play a part of a task here, and the rest there. This process's results come first."""


WORKERS: ContextVar[Workers | None] = ContextVar("workers", default=None)
"""Set by `planner.rollout_workers.on_every_core`."""


class SharedRollouts:
    """Only a search that goes by the clock is shared. Any other stays in this process, and repeats exactly."""

    def __init__(self, rules: Ruleset, seed: int, settings: SearchSettings) -> None:
        self.own = Rollouts(rules, seed, settings)
        self._rules, self._seed, self._settings = rules, seed, settings

    def processes(self, budget: SearchBudget) -> int:
        workers = self._workers(budget)
        return 1 if workers is None else 1 + workers.ready()

    def play(self, batch: Batch[R], state: State) -> list[list[R]]:
        """The results of each process that took part. `state` must be as the group knows it."""
        task, workers = Task(batch, self._seed, self._settings), self._workers(batch.budget)
        if workers is None or batch.seconds_left() < _WORTH_SHARING:
            return [task.play(self.own, state, 0, 1)]
        return workers.share(task, self.own, state)

    def _workers(self, budget: SearchBudget) -> Workers | None:
        workers = WORKERS.get()
        is_timed = budget.effort.rollouts is None
        return workers if is_timed and workers is not None and workers.rules is self._rules else None
