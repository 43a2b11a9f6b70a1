"""Keeping an encounter that came from somebody else to one folder, whatever files it names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

OUTSIDE = "an encounter sent to the table can name only files in the table's data folder"

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    token = _folder.set(Path(os.path.abspath(folder)))
    try:
        yield
    finally:
        _folder.reset(token)


def confine() -> Path | None:
    return _folder.get()


def is_allowed(path: Path) -> bool:
    """The name is judged before its links are, so that nothing outside is so much as looked up."""
    folder = confine()
    if folder is None:
        return True
    return "\0" not in str(path) and all(
        Path(resolve(path)).is_relative_to(resolve(folder)) for resolve in (os.path.abspath, os.path.realpath)
    )


def named_file(beside: Path, name: str) -> Path | None:
    """What an encounter in the folder `beside` means by a file's name, or None if it may not read that."""
    folder, name = confine(), name.replace("\\", "/")
    if folder is None:
        return beside / os.path.expanduser(name)
    path = Path(os.path.normpath(folder / beside / name))
    return path if path != folder and not name.startswith("~") and is_allowed(path) else None
