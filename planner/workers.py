"""Worker processes. Every one leaves Ctrl-C to its parent, ends when its parent does, and is killed when not wanted.

- `Pool` shares many jobs among the cores, and gives their results in order.
- `Worker` is one lasting process that a server awaits.
- `ForkedWorkers` are short-lived copies of a search, caches and all.

loky, multiprocessing and asyncio are imported late, since most commands need none of them.
"""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from itertools import chain, islice
from math import inf
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

import psutil

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
R = TypeVar("R")

FORK_AFTER = 0.1
SPAWN_AFTER = 1.5
"""A Pool works in this process until that has taken about as many seconds as starting workers would."""
_AHEAD = 32
"""How many finished jobs each worker of a Pool may leave waiting behind a slow one."""
_BACKGROUND_NICENESS = 5
_TRIES = 2


def cores() -> int:
    import loky  # It heeds a container's limits, which os.cpu_count does not.

    return int(loky.cpu_count())


def can_fork() -> bool:
    """A forked worker starts at once, with its caches full. That is safe only on Linux, with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


class Pool:
    """Up to `count` processes, or one a core. They start only once there is work enough."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count
        self._spent = 0.0
        self._executor: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        executor, self._executor = self._executor, None
        _kill(executor)

    def map(self, function: Callable[[T], R], items: Iterable[T], until: float = inf) -> Generator[R, None, None]:
        """Results in order, until `perf_counter` passes `until`. Items are drawn only a little ahead."""
        items = iter(items)
        for item in items:
            if (began := time.perf_counter()) >= until:
                return
            if self._wants_workers():
                yield from self._pooled(function, chain([item], items), until)
                return
            result = function(item)
            self._spent += time.perf_counter() - began
            yield result

    def _wants_workers(self) -> bool:
        if self._executor is None and self._spent < (FORK_AFTER if can_fork() else SPAWN_AFTER):
            return False
        self._count = self._count or cores()
        return self._count > 1

    def _pooled(self, function: Callable[[T], R], items: Iterator[T], until: float) -> Iterator[R]:
        count = self._count or 1
        queued: deque[Future[R]] = deque()
        if self._executor is None:
            self._executor = _new_executor(count, forks=can_fork())
            with _ignoring_interrupts():
                queued.append(self._executor.submit(function, next(items)))
        while (left := until - time.perf_counter()) > 0:
            running = [job for job in queued if not job.done()]
            room = max(0, min(2 * count - len(running), _AHEAD * count - len(queued)))
            added = [self._executor.submit(function, item) for item in islice(items, room)]
            queued += added
            if not queued:
                return
            if queued[0].done():
                yield queued.popleft().result()
            else:
                wait(running + added, None if left == inf else left, FIRST_COMPLETED)


class WorkerLostError(Exception):
    """A job's process was stopped, or kept dying."""


class Worker:
    """One process of low priority, which takes its jobs in turn. It is started again if it dies or is stopped."""

    def __init__(self) -> None:
        self._executor: Any = None
        self._stops = 0

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        """Queue a job. The function, its arguments and its result must pickle."""
        if self._executor is not None:
            with suppress(BrokenExecutor):
                return cast(Future[T], self._executor.submit(function, *args))
        self._executor = _new_executor(1, niceness=_BACKGROUND_NICENESS)
        with _ignoring_interrupts():
            return cast(Future[T], self._executor.submit(function, *args))

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """A job's result. The job is tried again if its process dies. To cut it short, `stop` the worker."""
        import asyncio

        from loky.process_executor import ShutdownExecutorError

        stops = self._stops
        for _ in range(_TRIES):
            job = asyncio.wrap_future(self.submit(function, *args))
            # loky fails to kill a worker that has a cancelled job, so a job is never cancelled.
            # If its caller has gone, nobody else reads its error, and asyncio would log that.
            job.add_done_callback(asyncio.Future.exception)
            with suppress(BrokenExecutor, ShutdownExecutorError):
                return await asyncio.shield(job)
            if self._stops != stops:
                break
        raise WorkerLostError("the search was cut short. Nothing has changed, so ask again")

    def stop(self) -> None:
        executor, self._executor = self._executor, None
        self._stops += 1
        _kill(executor)


class ForkedWorkers(Generic[T, R]):
    """Up to `count` processes besides this one. `work` gets a worker's number, from 1, and a task.

    Each sees memory as it was at the fork, so `work` need not pickle. One that cannot start, or dies, is done without.
    """

    def __init__(self, count: int, work: Callable[[int, T], R]) -> None:
        self._workers: list[tuple[BaseProcess, Connection]] = []
        if count < 1 or not can_fork():
            return
        import multiprocessing

        context = multiprocessing.get_context("fork")
        with suppress(OSError):
            for number in range(1, count + 1 if not context.current_process().daemon else 0):
                ours, theirs = context.Pipe()
                process = context.Process(target=_answer_tasks, args=(os.getpid(), work, number, theirs), daemon=True)
                with _ignoring_interrupts():
                    process.start()
                theirs.close()
                _keep_off_this_core(process.pid or 0)
                self._workers.append((process, ours))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process, pipe in self._workers:
            process.kill()
            pipe.close()
        for process, _ in self._workers:
            process.join()

    def start(self, task: T) -> None:
        """Give every worker the same task."""
        for _, pipe in self._workers:
            with suppress(OSError):
                pipe.send(task)

    def results(self) -> list[R]:
        found = []
        for _, pipe in self._workers:
            with suppress(OSError, EOFError):
                found.append(pipe.recv())
        return found


def _answer_tasks(parent: int, work: Callable[[int, T], R], number: int, pipe: "Connection") -> None:
    _become_worker(parent)
    with suppress(OSError, EOFError):
        while True:
            pipe.send(work(number, pipe.recv()))


def _keep_off_this_core(process: int) -> None:
    """Linux may leave a forked process on its parent's core for longer than a whole search takes."""
    if sys.platform == "linux":
        with suppress(OSError, psutil.Error):
            os.sched_setaffinity(process, os.sched_getaffinity(0) - {psutil.Process().cpu_num()})


def _new_executor(count: int, forks: bool = False, niceness: int = 0) -> Any:
    """loky's: unlike those of multiprocessing, its workers do not run the caller's script again, and can be killed.

    They start with its first job.
    """
    import multiprocessing

    import loky

    context = multiprocessing.get_context("fork") if forks else None
    return loky.ProcessPoolExecutor(
        count, context=context, initializer=_become_worker, initargs=(os.getpid(), niceness)
    )


def _kill(executor: Any) -> None:
    """No worker holds anything that is worth waiting for."""
    if executor is not None:
        executor.shutdown(kill_workers=True)


def _become_worker(parent: int, niceness: int = 0) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    if os.name == "posix":
        while os.getppid() == parent:
            time.sleep(0.5)
    else:  # Windows gives an orphan no new parent.
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    os._exit(1)


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group. A child inherits this, and so ignores it even while it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
