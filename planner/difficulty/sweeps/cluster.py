"""Playing pieces on a Dask cluster."""

import logging
from collections import Counter
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from encounters.files.errors import InputError, refusal
from encounters.files.fields import quote
from planner.difficulty.sweeps.pieces import Piece, play_piece
from planner.difficulty.totals import Tally

ANSWER_SECONDS = 5.0
WORKER_SECONDS = 60.0
"""How long a cluster may be without a worker."""
_AHEAD = 4
"""Pieces sent for each thread of the cluster."""
_TRIES = 5
_FETCH_SECONDS = 2.0
_POLL_SECONDS = 0.25
_KEPT = "What was played is kept: run the same command to go on"


def play_on_cluster(address: str, pieces: Iterator[Piece]) -> Generator[tuple[str, Tally], None, None]:
    """Results as they come, in any order. Raises InputError."""
    try:
        import distributed
    except ImportError:
        raise refusal('a scheduler needs Dask, which is the "cluster" extra: pip install ".[cluster]"') from None
    dask: Any = distributed
    address = address.strip()
    try:
        host, port = dask.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 1 << 16:
        raise refusal(f"{quote(address)} is no scheduler's address. Write it like tcp://HOST:8786")
    # Dask logs a traceback for a lost scheduler, of which we tell in a sentence.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        yield from _connected(dask, address, pieces)
    finally:
        log.setLevel(level)


def _connected(dask: Any, address: str, pieces: Iterator[Piece]) -> Iterator[tuple[str, Tally]]:
    try:
        client = dask.Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
    except (TypeError, RuntimeError) as error:
        raise refusal(f"Dask cannot connect: {error}", address) from None
    except OSError:
        raise refusal('no Dask scheduler answers here. "dask scheduler" prints its address', address) from None
    try:
        yield from _play(dask, client, address, pieces)
    except (OSError, CancelledError):
        raise refusal(f"the scheduler stopped answering. {_KEPT}", address) from None
    except InputError:
        raise
    except Exception as error:
        if client.status != "running":
            raise refusal(f"the scheduler stopped answering. {_KEPT}", address) from None
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
        needs = "The scheduler and every worker need this version of Foemind"
        raise refusal(f"the cluster could not play a fight ({cause}). {needs}", address) from error
    finally:
        with suppress(OSError):
            client.close(timeout=ANSWER_SECONDS)


def _play(dask: Any, client: Any, address: str, pieces: Iterator[Piece]) -> Iterator[tuple[str, Tally]]:
    sent: dict[Any, Piece] = {}
    ended: SimpleQueue[Any] = SimpleQueue()
    losses: Counter[str] = Counter()

    def send(piece: Piece) -> None:
        future = client.submit(play_piece, piece, pure=False)
        sent[future] = piece
        future.add_done_callback(ended.put)

    threads, checked_at, worker_seen_at = 0, -inf, monotonic()
    while True:
        if monotonic() > checked_at + _POLL_SECONDS:
            threads, checked_at = sum(client.nthreads().values()), monotonic()
            worker_seen_at = checked_at if threads else worker_seen_at
        if checked_at - worker_seen_at > WORKER_SECONDS:
            raise refusal(f'no worker has joined for {WORKER_SECONDS:g} s. Start a "dask worker". {_KEPT}', address)
        for piece in islice(pieces, max(_AHEAD * max(threads, 1) - len(sent), 0)):
            send(piece)
        if not sent:
            return
        try:
            future = ended.get(timeout=_POLL_SECONDS)
        except Empty:
            continue
        piece = sent.pop(future)
        try:
            yield future.result(timeout=_FETCH_SECONDS)
        except (dask.KilledWorker, TimeoutError):
            # Dask gives up on a piece that outlives several workers, and waits for ever on one lost with the last.
            losses[piece.key] += 1
            if losses[piece.key] >= _TRIES:
                raise refusal(f"workers keep dying. See their logs. {_KEPT}", address) from None
            send(piece)
