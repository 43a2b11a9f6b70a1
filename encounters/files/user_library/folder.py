"""The user's data folder, and writing a whole file there."""

import os
import tempfile
from pathlib import Path

LIBRARY = "creatures"


def data_folder() -> Path:
    chosen = os.environ.get("FOEMIND_HOME")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("foemind", appauthor=False)


def write_whole(path: Path, text: str) -> None:
    """After a crash or an OSError, the file is as it was or wholly new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    try:
        with open(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
