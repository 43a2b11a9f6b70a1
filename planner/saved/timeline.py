"""What a journal's entries add up to: the positions that led to this one, and those that have been undone."""

from pathlib import Path
from typing import Any, NamedTuple

from planner.saved.differences import applied
from planner.saved.journal import Entry, JournalError


class Step(NamedTuple):
    label: str
    log: list[str]
    data: dict[str, Any]
    """The `setup`, `state` and `notes` after it."""


class Timeline:
    def __init__(self, path: Path, entries: list[Entry]) -> None:
        self.version = -1
        self.undone: list[Step] = []
        try:
            self.done = [Step("Start", entries[0]["log"], entries[0]["data"])]
            self.version = 0
            for entry in entries[1:]:
                self.take(entry)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise JournalError(path, "this line of the saved fight is not understood", self.version + 2) from None

    @property
    def now(self) -> Step:
        return self.done[-1]

    def take(self, entry: Entry) -> None:
        if entry["do"] == "undo":
            self.undone.append(self.done.pop(len(self.done) - 1 or 1))
        elif entry["do"] == "redo":
            self.done.append(self.undone.pop())
        else:
            self.done.append(Step(entry["label"], entry["log"], applied(self.now.data, entry["changes"])))
            self.undone.clear()
        self.version += 1
