"""Wald's sequential probability ratio test for the mean of paired differences, with their variance estimated."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log

_PRIOR_SQUARES = 0.5
"""Added to the sum of squares, since a few pairs that happen to agree may hide a rare, large difference."""


@dataclass
class SequentialTest:
    """Whether the mean is `gain` or `null`. Either answer is wrong about `error` of the time."""

    null: float
    gain: float
    error: float = 0.05
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, gaps: Iterable[float]) -> None:
        for gap in gaps:
            self.count += 1
            self.total += gap
            self.squares += gap * gap

    def bound(self) -> float:
        return log((1 - self.error) / self.error)

    def log_ratio(self) -> float:
        """Of the likelihoods of `gain` and `null`, taking the differences as normal."""
        if not self.count:
            return 0.0
        variance = (self.squares - self.total**2 / self.count + _PRIOR_SQUARES) / self.count
        return (self.gain - self.null) * (self.total - self.count * (self.gain + self.null) / 2) / variance

    def verdict(self) -> bool | None:
        """True for `gain`, False for `null`, and None while it needs more."""
        ratio = self.log_ratio()
        return None if abs(ratio) < self.bound() else ratio > 0
