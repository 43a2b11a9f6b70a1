"""What a journal's entries add up to: the positions that led to this one, and those that have been undone."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from planner.saved.journal import Entry, JournalError

JsonPath = list[str | int]
Difference = list[Any]
"""`[path, value]` sets a value, and `[path]` takes a key away."""


def differences(old: Any, new: Any, path: JsonPath | None = None) -> Iterator[Difference]:
    path = path or []
    if old is new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            yield from differences(old[key], value, [*path, key]) if key in old else [[[*path, key], value]]
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        for index, value in enumerate(new):
            yield from differences(old[index], value, [*path, index]) if index < len(old) else [[[*path, index], value]]
    elif type(old) is not type(new) or isinstance(old, dict) or old != new:
        yield [path, new]


def applied(data: Any, changes: list[Difference]) -> Any:
    """`data` is left as it is. The result shares all that did not change, so a long history stays small."""
    for path, *value in changes:
        data = _with(data, path, value)
    return data


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _with(data: Any, path: JsonPath, value: list[Any]) -> Any:
    if not path:
        return value[0]
    step, data = path[0], data.copy()
    if len(path) > 1:
        data[step] = _with(data[step], path[1:], value)
    elif not value:
        del data[step]
    elif isinstance(data, list) and step == len(data):
        data.append(value[0])
    else:
        data[step] = value[0]
    return data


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
