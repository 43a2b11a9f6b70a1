"""The fight that `foemind table FIGHT` means: a saved one, if there is one to go on with."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from encounters.files.errors import refusal
from encounters.files.load import open_fight, read_document
from encounters.files.writing import write_out
from planner.table.session import Mode, NoSuchFight, Session, Unsaved


def fight_for(home: Path, fight: str, is_new: bool, mode: Mode = "gm", seed: int | None = None) -> tuple[Session, bool]:
    """Also whether it is under way. An encounter that has been edited since is another one. Raises InputError."""
    with suppress(NoSuchFight):
        saved = Session.open(home, fight)
        if is_new:
            raise refusal("this is a saved fight, and --new is for an encounter", fight)
        return saved, True
    document = open_fight(fight)
    setup = json.dumps(write_out(read_document(document)[0]))
    bookmark = home / "opened" / hashlib.sha256(f"{mode} {seed} {setup}".encode()).hexdigest()[:32]
    if not is_new:
        with suppress(OSError, UnicodeError, NoSuchFight):
            saved = Session.open(home, bookmark.read_text("ascii"))
            if saved.ending is None:
                return saved, saved.version > 0
    try:
        session = Session.create(home, document, mode, seed)
        bookmark.parent.mkdir(exist_ok=True)
        bookmark.write_text(session.id, "ascii")
    except (Unsaved, OSError) as error:
        raise refusal(str(error), home) from None
    return session, False
