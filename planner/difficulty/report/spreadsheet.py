"""Rows as CSV, in which a name can never be taken for a formula."""

import csv
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Lines end in a bare newline. None is an empty cell."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_MINIMAL)
    for row in (header, *rows):
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Some spreadsheets split a line at semicolons and tabs, so what follows one is guarded too."""
    one_line = "".join(letter if letter >= " " else " " for letter in cell)
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(FORMULA_STARTS) else part for part in one_line.split(";")
    )
