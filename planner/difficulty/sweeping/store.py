"""The pieces of a sweep that have been played, kept in the data folder as each one ends."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from encounters.files.errors import refusal
from encounters.files.user_files import data_folder, write_whole
from planner.difficulty.totals import Tally

_LINE = re.compile(rf"^([0-9a-f]{{32}})((?: [0-9]{{1,30}}){{{len(Tally._fields)}}});$", re.MULTILINE)


class Store:
    """A line for each piece, under a key made of all that it depends on. A line that was cut short is passed over."""

    def __init__(self, spec: str | os.PathLike[str]) -> None:
        name = hashlib.sha256(os.fsencode(os.path.realpath(spec))).hexdigest()[:24]
        self.path = data_folder() / "sweeps" / f"{name}.txt"

    def load(self) -> dict[str, Tally]:
        with self._refusing():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
            text = self.path.read_text(encoding="ascii", errors="replace")
        return {key: Tally(*map(int, totals.split())) for key, totals in _LINE.findall(text)}

    def add(self, key: str, tally: Tally) -> None:
        with self._refusing(), self.path.open("a", encoding="ascii") as file:
            file.write(_line(key, tally))

    def keep_only(self, played: dict[str, Tally]) -> None:
        with self._refusing():
            write_whole(self.path, "".join(_line(key, tally) for key, tally in played.items()))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"the sweep's progress cannot be kept here: {error.strerror}. FOEMIND_HOME chooses the folder"
            raise refusal(cause, self.path) from None


def _line(key: str, tally: Tally) -> str:
    """The newline comes first, to part it from a line that was cut short."""
    return f"\n{key} {' '.join(map(str, tally))};"
