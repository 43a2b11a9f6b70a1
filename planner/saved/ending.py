"""Whether a saved fight is over, and how it ended."""

from collections.abc import Mapping
from typing import Any

_RESULTS = {"heroes": "The heroes win", "foes": "The foes win", "draw": "A draw"}
_AT_SEA = {"sunk": "A ship is sunk", "escaped": "A ship gets away", "parted": "The ships part"}
"""After a boarding or a holing, the fight goes on across the decks."""


def ending_of(data: Mapping[str, Any]) -> str | None:
    """In words, from a journal's `state` and `notes`. None while the fight can go on."""
    result, notes = data["state"]["result"], data["notes"]
    if result is not None:
        return _RESULTS[result]
    if notes.get("gm", {}).get("is_ended"):
        return "The fight is called off"
    return _AT_SEA.get(notes.get("voyage", {}).get("ending"))
