"""Where fights are kept, and finding one by its id, name or journal file."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.files.document import confining_folder
from encounters.files.errors import InputError, refusal
from encounters.files.fields import normalize
from encounters.files.load import built_in_encounters
from encounters.files.user_library.folder import data_folder
from planner.saved.positions import ending_of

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


# A saved fight as the FIGHT of a command: found by its id, name or journal file, and taken as it now stands.


def find_journal(fight: str) -> Path | None:
    """A file or a built-in encounter comes before a saved fight of that name, and the last one played before others."""
    if confining_folder() is not None:
        return None
    if os.path.exists(fight):
        return Path(fight) if fight.lower().endswith(SUFFIX) else None
    if normalize(fight) in map(normalize, built_in_encounters()):
        return None
    home = find_home()
    path = journal_path(home, fight.lower())
    if path is not None and path.is_file():
        return path
    for path in journals(home):
        with suppress(InputError):
            if fight in (path.name, path.stem) or normalize(_present(path)["setup"]["name"]) == normalize(fight):
                return path
    return None


def saved_position(fight: str) -> dict[str, Any] | None:
    """None if `fight` is not a saved fight. Raises InputError if it is one that cannot go on."""
    path = find_journal(fight)
    if path is None:
        return None
    now = _present(path)
    if ending_of(now) is not None:
        raise refusal("the fight is over", fight)
    is_at_sea = now["setup"].get("ships", {}).get("range", "alongside") != "alongside"
    if is_at_sea and not now["notes"].get("voyage", {}).get("is_on_deck"):
        raise refusal("its ships are still at sea. Go on with it in foemind table", fight)
    return {"setup": now["setup"], "state": now["state"]}


def saved_fight(fight: str) -> tuple[Ruleset, State] | None:
    position = saved_position(fight)
    if position is None:
        return None
    from planner.saved.positions import restore

    return restore(position)


def _present(path: Path) -> dict[str, Any]:
    """The journal's modules are imported late, so that a command on an encounter does not wait for them."""
    from planner.saved.journal import Journal
    from planner.saved.timeline import Timeline

    return Timeline(path, Journal.read(path)[1]).now.data
