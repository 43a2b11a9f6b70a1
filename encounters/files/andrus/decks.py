"""Two deck plans laid side by side as one map."""

from dataclasses import dataclass
from typing import Any

from encounters.files.document import Document
from encounters.files.shelves import built_in

_MARGIN = 1
_WATER = "~"

Square = tuple[int, int]


@dataclass(frozen=True)
class Decks:
    map: dict[str, Any]
    """As an encounter file has it."""
    stations: tuple[list[Square], list[Square]]
    """For each side, the column and row of each square of its deck, from amidships on the side that is engaged."""


def lay_alongside(classes: tuple[str, str], gap: int) -> Decks:
    """The heroes' ship lies north of the foes', with `gap` squares of water between the rails."""
    plans = [Document(built_in("decks")[name], f"{name}.yaml").root.value for name in classes]
    north, south = (plan["grid"].split() for plan in plans)
    width = max(len(north[0]), len(south[0])) + 2 * _MARGIN
    rows = [row.center(width, _WATER) for row in (*[""] * _MARGIN, *north, *[""] * gap, *south, *[""] * _MARGIN)]
    legend = plans[0]["legend"] | plans[1]["legend"]
    firm = {symbol for symbol, ground in legend.items() if ground["terrain"] != "rigging"}
    seam = _MARGIN + len(north) + (gap - 1) / 2
    squares = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in firm]
    squares.sort(key=lambda square: 2 * abs(square[1] - seam) + abs(square[0] - (width - 1) / 2))
    stations = [one for one in squares if one[1] < seam], [one for one in squares if one[1] > seam]
    return Decks({"legend": legend, "grid": "\n".join(rows) + "\n", "exits": []}, stations)
