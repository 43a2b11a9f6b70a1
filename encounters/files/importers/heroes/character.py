"""What a character file says, whichever tool wrote it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from encounters.files.importers.foundry.statuses import CausedStatus
from encounters.files.vagabond.heroes.features import HeroOption, look_up

STATS = ("might", "dexterity", "awareness", "reason", "presence", "luck")


@dataclass
class Possession:
    """A field that the file does not give is empty, and the book's entry of that name decides."""

    name: str
    kind: str = ""
    """`weapon`, `armor`, `gear`, `alchemical` or `relic`."""
    is_equipped: bool = False
    quantity: int = 1
    material: str = ""
    powers: list[str] = field(default_factory=list)
    relic: int | None = None
    damage: str = ""
    two_handed_damage: str = ""
    damage_type: str = ""
    explodes: bool = False
    grip: str = ""
    held_in: int = 0
    """Hands, if the file says."""
    skill: str = ""
    range: str = ""
    properties: list[str] | None = None
    weight: str = ""
    """`light`, `medium` or `heavy`."""
    rating: int | None = None
    on_hit: list[CausedStatus] = field(default_factory=list)
    on_crit: list[CausedStatus] = field(default_factory=list)


@dataclass
class ImportedHero:
    name: str
    source_id: str
    level: Any
    stats: dict[str, int | None]
    calling: str = ""
    ancestry: str = ""
    trained: list[str] = field(default_factory=list)
    perks: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    possessions: list[Possession] = field(default_factory=list)
    cast_skill: str = ""
    mana_per_level: int | None = None
    current: dict[str, Any] = field(default_factory=dict)
    """By stat block key."""
    bonuses: Counter[str] = field(default_factory=Counter)
    """Those that our library does not give."""
    summed_bonuses: dict[str, int] = field(default_factory=dict)
    """Sums that may include what our library gives."""
    maxima: dict[str, int] = field(default_factory=dict)
    """HP and Mana as the other tool worked them out, for where homebrew keeps us from deriving them."""
    defences: list[tuple[str, str]] = field(default_factory=list)
    """Such as `immune` and `fire`."""
    traits: list[dict[str, Any]] = field(default_factory=list)
    statuses: list[str] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, note: str) -> None:
        """Said on import, and again beside every plan and forecast."""
        self.warnings.append(note)
        self.unmodelled.append(note)


def in_the_book(book: str, name: str) -> HeroOption | None:
    """None for homebrew, even if its name is close to one of the book's."""
    try:
        talent = look_up(book, name)
    except ValueError:
        return None
    return None if talent.entry is None else talent
