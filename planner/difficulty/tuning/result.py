"""What tuning gives back."""

from dataclasses import dataclass
from typing import Any

from planner.difficulty.intervals import Interval


@dataclass(frozen=True)
class Figures:
    fights: int
    heroes_win: float
    interval: Interval
    death_risk: float
    """The share of fights in which a hero dies."""
    death_interval: Interval
    draw: float
    rounds: float
    verdict: str
    cause: str | None
    """Why these figures cannot be trusted to meet a target: draws, or foes that cannot reach the heroes."""


@dataclass(frozen=True)
class Option(Figures):
    """One way to change the fight. Its figures come from dice that the search did not use."""

    changes: tuple[str, ...]
    """In words. Empty if the fight is best left as it is."""
    reached: bool
    text: str
    """The new encounter, as YAML or JSON."""
    keys: dict[str, Any]
    """The same, as plain data."""


@dataclass(frozen=True)
class Tuning(Option):
    """The chosen option, and the others."""

    fight: str
    heroes: str
    foes: str
    seed: int
    measure: str
    """`heroes_win` or `death_risk`."""
    target: float
    tolerance: float
    before: Figures | None
    """The fight as it was, if it was changed and not built anew."""
    options: tuple[Option, ...]
    """Best first."""
    option: int
    """Which of them was chosen, from 1."""
    unmodelled: dict[str, tuple[str, ...]]
    is_cut_short: bool = False
    """The search ran out of time."""
    out: str | None = None
