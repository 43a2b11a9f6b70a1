"""Writing a result where the user asked for it."""

import os
from collections.abc import Iterable
from pathlib import Path

from encounters.files.errors import InputError, Problem

_SOURCES = (".yaml", ".yml", ".json", ".dd2vtt", ".uvtt", ".df2vtt")


def check_output(path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse a page or a spreadsheet before any work is done, if it could not be written or would replace a source."""
    file = Path(path)
    if os.path.isdir(file):
        raise _refused(file, "this is a folder. Name a file")
    if not os.path.isdir(file.parent):
        raise _refused(file, f"there is no folder {file.parent}")
    if os.path.exists(file) and (
        file.suffix.lower() in _SOURCES or any(os.path.exists(one) and file.samefile(one) for one in inputs)
    ):
        raise _refused(file, "the result would replace this file. Choose another name")


def write_output(path: str | os.PathLike[str], text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise _refused(Path(path), f"cannot be written: {error.strerror}") from None


def _refused(file: Path, cause: str) -> InputError:
    return InputError([Problem(str(file), None, cause)])
