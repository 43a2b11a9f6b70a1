"""Worker processes."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

# Starting worker processes.


def cores() -> int:
    import loky  # It heeds a container's limits, which os.cpu_count does not.

    return int(loky.cpu_count())


def can_fork() -> bool:
    """A forked worker starts at once, with its caches full. That is safe only on Linux, with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def keep_off_this_core(process: int) -> None:
    """Linux may leave a forked process on its parent's core for longer than a whole search takes."""
    if sys.platform == "linux":
        with suppress(OSError):
            core = int(Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[36])
            os.sched_setaffinity(process, os.sched_getaffinity(0) - {core})


def new_pool(count: int) -> Any:
    """A loky executor: unlike multiprocessing's, its fresh workers do not run the caller's script again."""
    import multiprocessing

    import loky

    context = multiprocessing.get_context("fork") if can_fork() else None
    return loky.ProcessPoolExecutor(count, context=context, initializer=serve_parent, initargs=(os.getpid(),))


def serve_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group. A child inherits this, and so is deaf even while it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


# Forked copies of a search, each playing rollouts of its own.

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
