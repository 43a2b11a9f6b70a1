"""One word for how hard a fight is."""

STALEMATE = "stalemate"
_SCALE = (("deadly", 0.25, 0.50), ("hard", 0.10, 0.25), ("moderate", 0.03, 0.10), ("easy", 0.005, 0.02))
"""Each verdict, with the least share of fights lost, or else of fights with a death, that earns it."""
VERDICTS = ("trivial", *(name for name, _, _ in reversed(_SCALE)))


def verdict(heroes_win: float, someone_dies: float, draw: float = 0.0) -> str:
    """A draw is neither a win nor a loss."""
    lost = round(1 - heroes_win - draw, 9)
    word = next((name for name, losses, deaths in _SCALE if lost >= losses or someone_dies >= deaths), VERDICTS[0])
    return STALEMATE if draw > 0.5 and word != VERDICTS[-1] else word
