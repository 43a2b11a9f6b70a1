"""The user's data folder, and where fights are kept in it."""

import os
import re
import secrets
from pathlib import Path
from zlib import crc32

from encounters.files.user_files import data_folder

SUFFIX = ".jsonl"

_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,79}")
_WORKING_FILES = (".lock", ".new")


def find_home() -> Path:
    return data_folder()


def new_id(name: str) -> str:
    return f"{_slug(name)}-{secrets.token_hex(4)}"


def id_of(path: Path) -> str:
    """A journal that the user copied or renamed, such as `ID (1).jsonl`, gets an id from its file's name."""
    if path.suffix == SUFFIX and _ID.fullmatch(path.stem):
        return path.stem
    return f"{_slug(path.stem)}-{crc32(os.fsencode(path.name)):08x}"


def journal_path(home: Path, id: str) -> Path | None:
    """None for text that is not an id, so that no id leads out of the folder."""
    if not _ID.fullmatch(id):
        return None
    path = home / "fights" / f"{id}{SUFFIX}"
    return path if path.is_file() else next((copy for copy in _files(home) if id_of(copy) == id), path)


def journals(home: Path) -> list[Path]:
    """Every file that might be one, whatever it is called. The last one changed comes first."""
    return sorted(_files(home), key=lambda path: path.stat().st_mtime_ns, reverse=True)


def _files(home: Path) -> list[Path]:
    return [path for path in (home / "fights").glob("[!.]*") if path.suffix not in _WORKING_FILES and path.is_file()]


def _slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))[:40].strip("-") or "fight"
