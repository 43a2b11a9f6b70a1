"""The memory of a process together with its workers."""

import time
from contextlib import suppress

import psutil


def watch_memory(process: psutil.Process, samples: list[int]) -> None:
    """Until it ends. Shared pages count once on Linux (PSS), and elsewhere once for each process."""
    with suppress(psutil.Error):
        while process.status() != psutil.STATUS_ZOMBIE:
            samples.append(sum(map(_bytes, (process, *process.children(recursive=True)))))
            time.sleep(0.2)


def _bytes(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return int(getattr(process.memory_full_info(), "pss", 0) if psutil.LINUX else process.memory_info().rss)
    return 0
