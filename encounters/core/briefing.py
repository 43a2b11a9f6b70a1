"""What the table needs to be told about an order, before any dice are rolled."""

from dataclasses import dataclass, field
from typing import final


@final
@dataclass(frozen=True)
class Briefing:
    """One action against one target."""

    dice: str = ""
    """What the user rolls or deals, such as "d6" or "6D against Defense 2"."""
    reply: str = ""
    """Whole sentences on what the target rolls and what follows, such as "Pike Dodges on 9+."."""
    modifiers: list[str] = field(default_factory=list)
    """Each thing that changes the odds, with its cause."""


@final
@dataclass(frozen=True)
class Passage:
    """One order's movement."""

    manner: list[str] = field(default_factory=list)
    """Short sentences on how it moves, such as "Rush." or "Take off (Minor Action)."."""
    risks: list[str] = field(default_factory=list)
    """Each check, hazard or opportunity attack on the way, with its odds."""
