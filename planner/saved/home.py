"""The user's data folder, and where fights are kept in it."""

import re
import secrets
from pathlib import Path

from encounters.files.user_files import data_folder

SUFFIX = ".jsonl"

_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,79}")


def find_home() -> Path:
    return data_folder()


def new_id(name: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))[:40].strip("-")
    return f"{stem or 'fight'}-{secrets.token_hex(4)}"


def journal_path(home: Path, id: str) -> Path | None:
    """None for text that is not an id, so that no id leads out of the folder."""
    return home / "fights" / f"{id}{SUFFIX}" if _ID.fullmatch(id) else None


def journals(home: Path) -> list[Path]:
    """The last one changed comes first."""
    found = [path for path in (home / "fights").glob(f"*{SUFFIX}") if _ID.fullmatch(path.stem) and path.is_file()]
    return sorted(found, key=lambda path: path.stat().st_mtime_ns, reverse=True)
