"""What was understood of some files."""

import os
from dataclasses import dataclass

from encounters.files.budget import Budget
from encounters.files.creatures import Found, read_creatures
from encounters.files.shelves import Skipped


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


@dataclass(frozen=True)
class Checked:
    creatures: tuple[CheckedCreature, ...]
    skipped: tuple[Skipped, ...]
    budgets: dict[str, Budget]
    """By the file of each encounter."""


def check(*paths: str | os.PathLike[str]) -> Checked:
    """Read encounters, creature files and folders. A bad file inside a folder is skipped, with its reason."""
    reading = read_creatures(os.fspath(path) for path in paths)
    return Checked(tuple(map(_checked, reading.creatures)), tuple(reading.skipped), reading.budgets)


def _checked(found: Found) -> CheckedCreature:
    creature = found.creature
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
    )
