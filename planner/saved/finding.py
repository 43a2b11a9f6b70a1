"""A saved fight as the FIGHT of a command: found by its id, name or journal file, and taken as it now stands."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.files.confinement import confine
from encounters.files.errors import InputError, refusal
from encounters.files.fields import fold
from encounters.files.load import built_in_encounters
from planner.saved.ending import ending_of
from planner.saved.home import SUFFIX, find_home, journal_path, journals


def find_journal(fight: str) -> Path | None:
    """A file or a built-in encounter comes before a saved fight of that name, and the last one played before others."""
    if confine() is not None:
        return None
    if os.path.exists(fight):
        return Path(fight) if fight.lower().endswith(SUFFIX) else None
    if fold(fight) in map(fold, built_in_encounters()):
        return None
    home = find_home()
    path = journal_path(home, fight.lower())
    if path is not None and path.is_file():
        return path
    for path in journals(home):
        with suppress(InputError):
            if fight in (path.name, path.stem) or fold(_present(path)["setup"]["name"]) == fold(fight):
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
