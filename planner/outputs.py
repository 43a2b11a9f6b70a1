"""Writing a result where the user asked for it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from encounters.files.errors import refusal

_SOURCES = (".yaml", ".yml", ".json", ".dd2vtt", ".uvtt", ".df2vtt")


def check_output(path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse a page or a spreadsheet before any work is done, if it could not be written or would replace a source."""
    file = Path(path)
    if os.path.isdir(file):
        raise refusal("this is a folder. Name a file", file)
    if not os.path.isdir(file.parent):
        raise refusal(f"there is no folder {file.parent}", file)
    if os.path.exists(file) and (
        file.suffix.lower() in _SOURCES or any(os.path.exists(one) and file.samefile(one) for one in inputs)
    ):
        raise refusal("the result would replace this file. Choose another name", file)


def write_output(path: str | os.PathLike[str], text: str) -> None:
    with writing(path):
        Path(path).write_text(text, encoding="utf-8", newline="")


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
