"""Keeping the files that an encounter names within its reach when it is written to another folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from encounters.files.confinement import named_file
from encounters.files.document import Part
from encounters.files.shelves import SUFFIXES
from planner.difficulty.tuning.edits import Edit


def relocation(root: Part, folder: Path) -> list[Edit]:
    old, new = Path(root.document.origin).parent.resolve(), folder.resolve()
    edits = []
    for part in _paths(root) if old != new else ():
        name = part.value.strip().replace("\\", "/")
        if not os.path.isabs(os.path.expanduser(name)):
            target = (old / name).parent.resolve() / Path(name).name
            moved = Path(os.path.relpath(target, new)) if target.drive == new.drive else target
            edits.append(Edit("set", part.path, moved.as_posix()))
    return edits


def is_read_by(root: Part, file: Path) -> bool:
    """Whether the encounter names this file, or a folder that holds it."""
    places = (file.resolve(), *file.resolve().parents)
    named = (named_file(Path(root.document.origin).parent, part.value.strip()) for part in _paths(root))
    return any(path is not None and path.exists() and any(map(path.samefile, places)) for path in named)


def _paths(root: Part) -> Iterator[Part]:
    yield from (part for part in root["import"].entries() if isinstance(part.value, str))
    plan = root["map"] if isinstance(root["map"].value, str) else root["map"]["file"]
    if isinstance(plan.value, str):
        path = named_file(Path(root.document.origin).parent, plan.value.strip())
        if path is not None and os.path.isfile(path):  # Or else it is the name of a map in the library.
            yield plan
    doctrines = [group["doctrine"] for group in root["groups"].entries()]
    for table in (root["doctrines"], *(trigger["doctrine"] for trigger in root["triggers"].entries())):
        doctrines += [table[name] for name in table.value or ()]
    for doctrine in doctrines:
        part = doctrine["like"] if isinstance(doctrine.value, dict) else doctrine
        if isinstance(part.value, str) and part.value.strip().lower().endswith(SUFFIXES):
            yield part
