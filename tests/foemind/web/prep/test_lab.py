"""The builder's worker: work that nobody waits for is dropped, and none runs for ever."""

import asyncio
import os
import time

import pytest

from foemind.play.session import Refused
from foemind.web import workers
from planner.workers import WorkerLostError

FOR_EVER = 3600


def test_work_is_dropped_when_its_caller_goes_and_stopped_at_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "GRACE_SECONDS", 0)
    monkeypatch.setattr(workers, "_load", int)

    async def callers(one):
        def ask(*job, gone=None, limit=FOR_EVER):
            return one.run(asyncio.sleep(FOR_EVER if gone is None else gone), limit, *job)

        first = await ask(os.getpid)
        with pytest.raises(WorkerLostError):
            await ask(os.mkdir, tmp_path / "begun", gone=0)
        assert await ask(os.getpid) == first
        with pytest.raises(WorkerLostError):
            await ask(time.sleep, FOR_EVER, gone=0.3)
        assert await ask(os.getpid) not in (first, os.getpid())
        with pytest.raises(Refused, match="too slow"):
            await ask(time.sleep, FOR_EVER, limit=0.01)

    one = workers.Lab()
    try:
        asyncio.run(callers(one))
    finally:
        one.close()
    assert not (tmp_path / "begun").exists()
