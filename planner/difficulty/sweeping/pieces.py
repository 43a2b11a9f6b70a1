"""The unit of a sweep's work: some fights of one cell, with all that a worker needs to play them."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from encounters.core.dice import fold_seed
from encounters.files.errors import InputError, Problem
from encounters.files.load import parse_encounter
from planner.difficulty.batches import Match
from planner.difficulty.sweeping.keys import Pairing
from planner.difficulty.totals import Tally
from planner.difficulty.workers import Job, play_job
from planner.search.effort import Effort

PIECE = 500
"""How many quick fights are played, and kept, at a time."""
_SLOWER = 250

_ENGINE = (
    "encounters/**/*.py", "encounters/**/*.lark", "encounters/library/vagabond/*.yaml", "policies/*.py",
    "planner/search/*.py", "planner/players.py", "planner/difficulty/batches.py", "planner/difficulty/tally.py",
    "planner/difficulty/totals.py", "planner/difficulty/sweeping/pieces.py",
)  # fmt: skip


class Bout(NamedTuple):
    """All that the fights of one cell depend on."""

    engine: str
    encounter: str
    heroes: str
    foes: str
    seed: int
    rollouts: int


class Piece(NamedTuple):
    bout: Bout
    first: int
    fights: int

    @property
    def key(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:32]


def cost(pairing: Pairing) -> int:
    """How many quick fights one fight counts as."""
    return _SLOWER if "mastermind" in (pairing.heroes, pairing.foes) else 1


@cache
def engine() -> str:
    """A digest of the code and the books that decide a fight. Both builds install the same sources."""
    root, digest = Path(__file__).parents[3], hashlib.sha256()
    for pattern in _ENGINE:
        for path in sorted(root.glob(pattern), key=Path.as_posix):
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]


def play_piece(piece: Piece) -> tuple[str, Tally]:
    """Its key, and its totals."""
    if piece.bout.engine != engine():
        raise InputError([Problem("", None, "a worker has another version of Foemind. Install this one on them all")])
    return piece.key, play_job(Job(_match(piece.bout), piece.first, piece.fights)).tally


@lru_cache(maxsize=4)
def _match(bout: Bout) -> Match:
    encounter = parse_encounter(bout.encounter, "a cell of the sweep.json")
    return Match(encounter, bout.heroes, bout.foes, fold_seed(bout.seed), Effort(rollouts=bout.rollouts))
