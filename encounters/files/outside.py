"""What a reader of an outside format gives."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Converted:
    """One creature, as a stat block of ours. What bears on a fight and was not understood is in the block itself."""

    name: str
    ruleset: str
    keys: dict[str, Any]
    source_id: str = ""
    """Its id where it came from, which tells apart two creatures of one name."""
    warnings: tuple[str, ...] = ()
    """Lines that were not understood, and guesses that the user should check."""
    line: int | None = None
