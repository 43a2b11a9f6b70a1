"""The process that searches. Compiled code holds the GIL, so a search in a thread would hold up every edit."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

from encounters.files.document import confined_to, confining_folder
from planner.workers import deaf_to_interrupts

T = TypeVar("T")

_NICENESS = 5
_TRIES = 2
_WARM_UP_FIGHTS = ("roadside-ambush", "gate-scar")


class WorkerLostError(Exception):
    pass


class Worker:
    """One process, which takes its jobs in turn. It is started again if it dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._process: multiprocessing.process.BaseProcess | None = None
        self._stops = 0

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _enter)
            others = set(multiprocessing.active_children())
            with deaf_to_interrupts():
                self._pool.submit(int)
            self._process = next(iter(set(multiprocessing.active_children()) - others), None)
        return self._pool

    def warm(self) -> None:
        self.start().submit(_warm)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        stops = self._stops
        for _ in range(_TRIES):
            pool = self.start()
            try:
                return await asyncio.wrap_future(pool.submit(_call, confining_folder(), function, *args))
            except BrokenProcessPool:
                if self._stops != stops:
                    break
                if self._pool is pool:
                    self._pool = None
        raise WorkerLostError("the search was cut short. Nothing has changed, so ask again")

    def stop(self) -> None:
        """It holds nothing that is worth waiting for."""
        pool, self._pool = self._pool, None
        self._stops += 1
        if pool is not None and self._process is not None:
            self._process.kill()
            pool.shutdown()


def _enter() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    server = multiprocessing.parent_process()
    if server is not None:
        server.join()
        os._exit(0)


def _warm() -> None:
    """Pay for the imports and the first solve before anyone is waiting."""
    import foemind.web.server  # noqa: F401 - the jobs' own modules
    from planner.planning import plan

    for fight in _WARM_UP_FIGHTS:
        plan(fight, rollouts=1, seed=0)


def _call(folder: Path | None, function: Callable[..., T], *args: Any) -> T:
    with nullcontext() if folder is None else confined_to(folder):
        return function(*args)
