"""A real scheduler and two worker processes, all on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client
from running import command, environment
from sweep_files import write_spec

from encounters.files.errors import InputError
from planner.difficulty.sweeps import cluster, pieces
from planner.difficulty.sweeps.running import sweep

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    """The scheduler's address, and the workers' processes."""
    folder = tmp_path / "cluster"
    folder.mkdir()
    card = folder / "scheduler.json"
    own = environment() | {"FOEMIND_HOME": str(folder), "DASK_TEMPORARY_DIRECTORY": str(folder)}
    started = []

    def start(*words):
        words = [sys.executable, "-P", "-m", "dask", *words, *LOOPBACK, "--scheduler-file", card]
        started.append(subprocess.Popen(words, env=own, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for name in "01":
            start("worker", "--no-nanny", "--nthreads", "1", "--name", f"worker-{name}")
        deadline = time.monotonic() + 120
        while not (card.exists() and card.read_text().endswith("}")):
            assert started[0].poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_needs_no_files_and_loses_nothing_with_a_worker_or_with_all(tmp_path, dask, monkeypatch):
    address, workers = dask
    monkeypatch.setattr(pieces, "PIECE", 2)
    spec = write_spec(tmp_path)
    local = sweep(spec, workers=1)

    def sabotage(done):
        (tmp_path / "beasts.json").unlink(missing_ok=True)
        if done:
            workers[0].kill()

    assert sweep(spec, scheduler=address, fresh=True, progress=sabotage) == local
    assert workers[0].wait() != 0

    spec = write_spec(tmp_path, seed=2)
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with pytest.raises(InputError, match="no worker has joined"):
        sweep(spec, scheduler=address, progress=lambda done: done and workers[1].kill())
    assert sweep(spec, workers=1).resumed >= 2


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = command("sweep", write_spec(tmp_path), "--scheduler", address)
    assert result.exit_code == 2
    assert f"{address}: no Dask scheduler answers here" in result.stderr


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "tcp://127.0.0.1:70000", "pigeon://"])
def test_what_is_no_address_is_refused_without_connecting(tmp_path, monkeypatch, address):
    monkeypatch.setattr("distributed.Client", None)
    with pytest.raises(InputError, match="is no scheduler's address"):
        sweep(write_spec(tmp_path), scheduler=address)


def test_without_dask_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match='the "cluster" extra'):
        sweep(write_spec(tmp_path), scheduler="unused")
