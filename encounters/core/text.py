"""What the table needs to be told about an order, before any dice are rolled."""

from dataclasses import dataclass, field
from typing import final

from encounters.core.creature import Action, Unit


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
    struck: list[Unit] = field(default_factory=list)
    """Those struck before the order's action, by one that was begun last turn. `manner` names them."""


@final
@dataclass(frozen=True)
class Blow:
    """An action, or one part of it, and all whom it will strike."""

    action: Action
    targets: list[Unit]
    note: str = ""
    """Whole sentences on how it is shared out, such as "Cleave: half damage to Wren."."""
    is_redirected: bool = False
    """It does not suit the order's target, and goes to the one that `note` names."""
