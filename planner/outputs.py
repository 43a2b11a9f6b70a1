"""Writing a result where the user asked for it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from encounters.files.errors import refusal


@dataclass(frozen=True)
class ReportFile:
    """A page or a spreadsheet to write. It replaces only an earlier one of its kind."""

    path: Path
    openings: tuple[str, ...]
    """A file that starts with one of these is an earlier one."""

    def check(self) -> None:
        path = self.path
        if os.path.isdir(path):
            raise refusal("this is a folder. Name a file", path)
        if not os.path.isdir(path.parent):
            raise refusal(f"there is no folder {path.parent}", path)
        if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
            raise refusal("cannot be written: permission is denied. Choose another place", path)
        if os.path.isfile(path):
            openings = tuple(opening.encode() for opening in self.openings)
            with writing(path), path.open("rb") as file:
                start = file.read(max(map(len, openings)))
            if start and not start.startswith(openings):
                cause = "the result would replace this file, which is not an earlier report of this kind"
                raise refusal(f"{cause}. Choose another name", path)

    def write(self, text: str) -> None:
        self.check()
        with writing(self.path):
            self.path.write_text(text, encoding="utf-8", newline="")


def create(path: Path, text: str) -> None:
    """Raises FileExistsError sooner than replace a file."""
    with path.open("x", encoding="utf-8") as file:
        file.write(text)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """An OSError in the block becomes a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise refusal(f"cannot be written: {error.strerror}", path) from None
