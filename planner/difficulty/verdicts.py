"""One word for how hard a fight is."""

from planner.difficulty.intervals import Interval

STALEMATE = "stalemate"
UNCLEAR = "unclear"
_SCALE = (("deadly", 0.25, 0.50), ("hard", 0.10, 0.25), ("moderate", 0.03, 0.10), ("easy", 0.005, 0.02))
"""Each verdict, with the least share of fights lost, or else of fights with a death, that earns it."""
VERDICTS = ("trivial", *(name for name, _, _ in reversed(_SCALE)))


def verdict(heroes_win: float, someone_dies: float, draw: float = 0.0) -> str:
    """A draw is neither a win nor a loss."""
    lost = round(1 - heroes_win - draw, 9)
    word = next((name for name, losses, deaths in _SCALE if lost >= losses or someone_dies >= deaths), VERDICTS[0])
    return STALEMATE if draw > 0.5 and word != VERDICTS[-1] else word


def is_unclear(lost: Interval, someone_dies: Interval) -> bool:
    """Whether the intervals allow most of the verdicts, or more than one while they span half of all chances."""
    mildest, worst = (VERDICTS.index(verdict(1 - lost[end], someone_dies[end])) for end in (0, 1))
    allowed = worst - mildest + 1
    is_wide = max(high - low for low, high in (lost, someone_dies)) > 0.5
    return allowed >= len(VERDICTS) - 1 or (allowed > 1 and is_wide)
