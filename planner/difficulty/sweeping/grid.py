"""A sweep as plain data: its axes, and the encounter in each cell."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, NamedTuple

from planner.difficulty.sweeping.keys import Pairing


@dataclass(frozen=True)
class Kind:
    """A creature, with its stat block as a file has it."""

    name: str
    block: dict[str, Any]
    is_hero: bool = False

    def at(self, level: int | None) -> dict[str, Any]:
        if level is None or not self.is_hero:
            return self.block
        return {key: value for key, value in self.block.items() if key.strip().lower() != "level"} | {"level": level}


@dataclass(frozen=True)
class Party:
    name: str
    members: tuple[tuple[Kind, int], ...]


@dataclass(frozen=True)
class Ground:
    name: str
    keys: dict[str, Any]
    """The keys that it gives an encounter: `map` or `distances`, and `scene`."""


class Cell(NamedTuple):
    foe: Kind
    number: int
    party: Party
    level: int | None
    ground: Ground
    pairing: Pairing


HERO_SPOT, FOE_SPOT = "here", "there"


@dataclass(frozen=True)
class Grid:
    name: str
    ruleset: str
    rules: Any
    foes: list[Kind]
    counts: list[int]
    parties: list[Party]
    levels: list[int | None]
    grounds: list[Ground]
    pairings: list[Pairing]
    fights: int
    rollouts: int
    seed: int
    unmodelled: dict[str, tuple[str, ...]]
    skipped: list[str]

    @property
    def size(self) -> int:
        return prod(map(len, self._axes))

    def cells(self) -> Iterator[Cell]:
        return map(Cell._make, product(*self._axes))

    def encounter(self, cell: Cell) -> str:
        """The text of an encounter file that holds every stat block, and so needs no other file."""
        blocks = {kind.name: kind.at(cell.level) for kind, _ in cell.party.members}
        foe = cell.foe.name
        while blocks.setdefault(foe, cell.foe.block) != cell.foe.block:
            foe = f"Foe {foe}"
        here, there = (None, None) if "map" in cell.ground.keys else (HERO_SPOT, FOE_SPOT)
        heroes = [{"is": kind.name, "count": count, "at": here} for kind, count in cell.party.members]
        groups = [
            {"side": "heroes", "members": heroes},
            {"side": "foes", "members": [{"is": foe, "count": cell.number, "at": there}]},
        ]
        keys = {"ruleset": self.ruleset, "rules": self.rules, "creatures": blocks, "groups": groups}
        return json.dumps(keys | cell.ground.keys)

    @property
    def _axes(self) -> tuple[list[Any], ...]:
        return self.foes, self.counts, self.parties, self.levels, self.grounds, self.pairings
