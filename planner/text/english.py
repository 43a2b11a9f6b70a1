"""Small pieces of English: sentences, lists, counts and percentages."""

from collections.abc import Iterable, Sequence
from math import ceil, floor


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    words = words.strip()
    return capitalized(words) + ("" if words.endswith((".", "!", "?")) else ".")


def listing(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def some_of(names: list[str], most: int) -> str:
    return listing(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def count_of(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def distinct(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(line for line in lines if line))


def chance(share: float) -> str:
    """Never 0% or 100% for what may go either way."""
    return f"{min(max(share, 0.01), 0.99 if share < 1 - 1e-9 else 1):.0%}"


def percent(share: float, digits: int = 1) -> str:
    """Rounding never makes a chance look impossible or certain."""
    step = 10.0**-digits
    if 0 < share * 100 < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= share * 100 < 100 - 1e-6:
        return f">{100 - step:.{digits}f}%"
    return f"{share:.{digits}%}"


def whole_percent(share: float) -> str:
    """With no decimals, and "<1%" for anything less than that."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 - 1e-9 else f"{share:.0%}"


def rounded_outward(interval: tuple[float, float], digits: int = 0) -> tuple[str, str]:
    """The ends in points, so that a share that is printed with as many digits never lies outside them."""
    scale = 10**digits
    low, high = floor(100 * scale * interval[0] + 1e-9), ceil(100 * scale * interval[1] - 1e-9)
    return f"{low / scale:.{digits}f}", f"{high / scale:.{digits}f}"
