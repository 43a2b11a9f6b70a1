"""What a search finds. It is apart from the search, so that naming it does not load the solver."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.difficulty.intervals import Interval
from policies.policy import Plan


@dataclass(frozen=True)
class WinRate:
    """How a plan did in whole fights."""

    wins: float
    interval: Interval
    cost: float
    """The first plan's share of wins, less this one's."""
    cost_interval: Interval
    hp_lost: float
    """The mean share of the party's total HP that the rest of the fight took."""
    looks_better: bool
    """It won more than the first plan, or took more of a toll."""


@dataclass(frozen=True)
class SearchResult:
    plans: list[Plan]
    """Best first."""
    win_rates: Sequence[WinRate] = ()
    """One for each plan, or none if too few fights were played to tell."""
    rollouts: int = 0
    seconds: float = 0.0
