"""What was understood of some files."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from encounters.files.budget import Budget
from encounters.files.creatures import Found, read_creatures
from encounters.files.listings import Skipped, Unread

if TYPE_CHECKING:
    from encounters.files.uvtt.store import StoredMap


@dataclass(frozen=True)
class CheckedCreature:
    name: str
    ruleset: str
    file: str
    hp: int
    armor: int
    speed: int
    morale: int | None
    """None for a creature that never checks."""
    actions: tuple[str, ...]
    unmodelled: tuple[str, ...]
    """Each rule that bears on a fight and is not played."""
    understood: tuple[str, ...]
    """A line for each fact, action and trait, as it is played."""
    kinds: tuple[str, ...]
    """Its types, or in Andrus its lineage and tier. A hero's include `hero`."""
    threat_level: float | None
    """None for a hero, and in Andrus."""
    warnings: tuple[str, ...]
    """What its reader did not understand, or had to guess."""


@dataclass(frozen=True)
class Checked:
    creatures: tuple[CheckedCreature, ...]
    skipped: tuple[Skipped, ...]
    budgets: dict[str, Budget]
    """By the file of each encounter."""
    unread: tuple[Unread, ...]
    maps: tuple["StoredMap", ...]


def check(*paths: str | os.PathLike[str]) -> Checked:
    """Read encounters, and all that can be imported. A bad file in a folder or an archive is skipped."""
    reading = read_creatures(os.fspath(path) for path in paths)
    creatures = tuple(map(checked, reading.creatures))
    return Checked(creatures, tuple(reading.skipped), reading.budgets, tuple(reading.unread), tuple(reading.maps))


def checked(found: Found) -> CheckedCreature:
    creature, block = found.creature, found.block
    is_hero = hasattr(block, "level") or getattr(block, "tier", "") is None
    kinds = [*getattr(block, "kind", ()), getattr(block, "lineage", ""), getattr(block, "tier", ""), is_hero and "hero"]
    level = None if is_hero else getattr(creature, "threat_level", None)
    return CheckedCreature(
        name=creature.name,
        ruleset=found.game.name,
        file=found.file,
        hp=creature.hp,
        armor=creature.armor,
        speed=creature.speed,
        morale=creature.morale or None,
        actions=tuple(action.name for action in creature.actions),
        unmodelled=tuple(creature.unmodelled),
        understood=tuple(found.game.describe(creature)),
        kinds=tuple(kind.lower() for kind in kinds if kind),
        threat_level=None if level is None else round(level, 2),
        warnings=found.warnings,
    )
