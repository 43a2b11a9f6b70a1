"""Starting worker processes."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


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
