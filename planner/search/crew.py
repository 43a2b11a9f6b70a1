"""Forked copies of a search, each playing rollouts of its own."""

import signal
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from planner.processes import can_fork, keep_off_this_core

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
R = TypeVar("R")

STREAMS_APART = 1 << 27
"""Hand n adds n times this to its streams of dice."""


class Crew(Generic[T, R]):
    """Up to `hands` processes besides this one. `work` gets a hand's number, from 1, and a task.

    Each sees all as it was at the fork. A hand that cannot be started, or that dies, is done without.
    """

    def __init__(self, hands: int, work: Callable[[int, T], R]) -> None:
        self._hands: list[tuple[BaseProcess, Connection]] = []
        if hands < 1 or not can_fork():
            return
        import multiprocessing

        context = multiprocessing.get_context("fork")
        with suppress(OSError):
            for number in range(1, hands + 1 if not context.current_process().daemon else 0):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(work, number, theirs, ours), daemon=True)
                process.start()
                theirs.close()
                keep_off_this_core(process.pid or 0)
                self._hands.append((process, ours))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process, pipe in self._hands:
            process.kill()
            pipe.close()
        for process, _ in self._hands:
            process.join()

    def start(self, task: T) -> None:
        for _, pipe in self._hands:
            with suppress(OSError):
                pipe.send(task)

    def results(self) -> list[R]:
        found = []
        for _, pipe in self._hands:
            with suppress(OSError, EOFError):
                found.append(pipe.recv())
        return found


def _serve(work: Callable[[int, T], R], number: int, pipe: "Connection", parents_end: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    with suppress(OSError, EOFError):
        while True:
            pipe.send(work(number, pipe.recv()))
