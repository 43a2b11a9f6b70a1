"""Shares and intervals, as a page prints them."""

from planner.difficulty.intervals import Interval
from planner.wording import count_of


def percent(share: float) -> str:
    """Never 0% or 100% for what went both ways."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 - 1e-9 else f"{share:.0%}"


def fights(count: int) -> str:
    return count_of(count, "fight")


def span(interval: Interval) -> str:
    return "\N{EN DASH}".join(f"{100 * end:.1f}" for end in interval)


def points(interval: Interval) -> str:
    """For a difference of two shares."""
    return " to ".join(f"{round(100 * end):+}".replace("+0", "0").replace("-", "\N{MINUS SIGN}") for end in interval)
