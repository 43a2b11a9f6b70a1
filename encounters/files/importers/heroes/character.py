"""What a character file says, whichever tool wrote it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from encounters.files.fields import normalize, quote
from encounters.files.importers.foundry.statuses import Caused
from encounters.files.vagabond.heroes.features import HeroOption, look_up

# Values out of JSON in which any field may be missing or of another type.

_LONGEST = 80
_MOST = 1000
_JOINERS = "\u200c\u200d"
_UUID = re.compile(r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def at(data: Any, path: str) -> Any:
    """The value at a dotted path, or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, Mapping) else None
    return data


def first(data: Any, *paths: str) -> Any:
    return next((value for path in paths if (value := at(data, path)) is not None), None)


def text(value: Any) -> str:
    """One short, printable line."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    line = " ".join(str(value)[: 4 * _LONGEST].split())
    return "".join(letter for letter in line if letter.isprintable() or letter in _JOINERS)[:_LONGEST].strip()


def shown(value: Any) -> str:
    """For a message."""
    return quote(text(value) if isinstance(value, str) else value)


def name_of(value: Any) -> str:
    """Of a record, or a bare name."""
    return text(first(value, "name", "display_name", "skill", "id") if isinstance(value, Mapping) else value)


def whole(value: Any) -> int | None:
    match = re.fullmatch(r"([+-]?[0-9]{1,6})(\.0*)?", text(value))
    return int(match[1]) if match else None


def is_on(value: Any) -> bool:
    return value is True or (isinstance(value, str | int) and normalize(value) in ("true", "1"))


def listed(value: Any) -> list[Any]:
    """Foundry sometimes stores a list as an object with numbered keys. Raises ValueError for a huge one."""
    if isinstance(value, Mapping) and all(str(key).isdigit() for key in value):
        value = list(value.values())
    values = value if isinstance(value, list) else [value]
    if len(values) > _MOST:
        raise ValueError(f"a character's lists have at most {_MOST} entries each")
    return [one for one in values if one is not None]


def names(value: Any) -> list[str]:
    return [name for one in listed(value.split(",") if isinstance(value, str) else value) if (name := name_of(one))]


def records(value: Any) -> list[Mapping[str, Any]]:
    return [one if isinstance(one, Mapping) else {"name": one} for one in listed(value)]


def is_id(name: str) -> bool:
    return bool(_UUID.fullmatch(name))


# What a character file says, whichever tool wrote it.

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
    on_hit: list[Caused] = field(default_factory=list)
    on_crit: list[Caused] = field(default_factory=list)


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
