"""A table of variants under one Vagabond stat block: a row, or a column, for each creature."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from encounters.files.pasted.labels import LABEL, LISTS, key_of, value_at
from encounters.files.pasted.lines import Line, is_title

MOST_ROWS = 40
_MOST_COLUMNS = 40
_WIDEST = 2000
_ROLL = re.compile(r" ?([0-9]{1,3} ?\([0-9d+ -]{2,12}\)|[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+|-)(?= |$)")


@dataclass(frozen=True)
class Variant:
    name: str
    line: int
    cells: dict[str, str]
    """By the heading of its column."""


def read_table(lines: Sequence[Line], at: int) -> tuple[list[Variant], int]:
    """The variants of the table whose headings are on this line, and how many lines it takes. None if there is none."""
    if lines[at].cells and (found := _in_columns(lines, at))[0]:
        return found
    headings = _headings(lines[at])
    variants = []
    for line in lines[at + 1 : at + 1 + MOST_ROWS] if headings else ():
        cells = list(line.cells) or _split(line.text, headings[1:])
        if len(cells) != len(headings) and not (line.cells and 1 < len(cells) < len(headings)):
            break
        variants.append(Variant(cells[0], line.number, dict(zip(headings[1:], cells[1:], strict=False))))
    return variants, len(variants) + 1


def _headings(line: Line) -> list[str]:
    """The first is that of the names."""
    if len(line.text) > _WIDEST or re.search("[0-9:]", line.text) or len(LABEL.findall(line.text)) < 2:
        return []
    cells = list(line.cells) or re.findall(r"(?i)# ?\w+|threat level|hit \w+|status \w+|\([^()]*\)|\S+", line.text)
    cells = [cell for cell in cells if not cell.startswith("(")]
    keys = [key_of(cell.partition(" (")[0]) for cell in cells]
    if len(cells) > _MOST_COLUMNS or sum(map(bool, keys[1:])) + bool(keys and keys[0]) < 2:
        return []
    if not line.cells and any(cell[0].islower() or cell[-1] in ".," for cell in cells):
        return []
    return ["", *cells] if keys[0] not in (None, "kind", "size") and not line.cells else cells


def _split(text: str, headings: list[str]) -> list[str]:
    """A row that a PDF gave with single spaces is cut where the value of each column ends."""
    for gap in list(re.finditer(" ", text[:60]))[:5] if len(text) < _WIDEST else ():
        cells, at = [text[: gap.start()]], gap.start()
        for count, heading in enumerate(headings, 1):
            key = key_of(heading)
            if key is not None and key not in LISTS:
                value = value_at(key, text, at, len(text))
            elif count == len(headings):
                value = re.compile(" (.+)").match(text, at)
            else:
                value = _ROLL.match(text, at) or re.compile(r" ((?:[^ ]+, )*[^ ]+)").match(text, at)
            if value is None:
                break
            cells.append(value[1])
            at = value.end()
        if len(cells) > len(headings) and at == len(text) and is_title(cells[0]):
            return cells
    return []


def _in_columns(lines: Sequence[Line], at: int) -> tuple[list[Variant], int]:
    """Names along the top and labels down the side."""
    names = lines[at].cells[1:]
    if not 1 < len(names) <= _MOST_COLUMNS or not all(is_title(name) and not key_of(name) for name in names):
        return [], 0
    rows = []
    for line in lines[at + 1 : at + 1 + MOST_ROWS]:
        if len(line.cells) != len(names) + 1:
            break
        rows.append(line.cells)
    if sum(key_of(row[0]) is not None for row in rows) < 2:
        return [], 0
    columns = [{row[0]: row[column] for row in rows} for column in range(1, len(names) + 1)]
    return [Variant(name, lines[at].number, cells) for name, cells in zip(names, columns, strict=True)], len(rows) + 1
