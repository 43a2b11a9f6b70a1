"""Changes to an encounter's keys, made to plain data or to its text, with its comments and paths kept."""

import io
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import walk_tree
from ruamel.yaml.tokens import ScalarToken

from encounters.files.document import Document, DocumentPart, named_file
from encounters.files.fields import normalize
from encounters.files.importers.sources import SUFFIXES
from encounters.files.save import Keys
from encounters.files.yaml_io import Step

# Lifting the comments off YAML, and putting them back once it has changed.
# A round trip hangs each comment on the value before it, so it would lose those that follow a member who is taken out.


class Commented:
    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n").removeprefix("\ufeff").removesuffix("\n")
        self._code: list[str] = []
        self._above: dict[int, list[str]] = defaultdict(list)
        self._beside: dict[int, str] = {}
        for line, masked in zip(text.split("\n"), _masked(text).split("\n"), strict=True):
            comment = re.search(r"\s*#|^\s*$", masked)
            cut = len(line) if comment is None else comment.start()
            if comment is not None and not cut:
                self._above[len(self._code)].append(line)
                continue
            if comment is not None:
                self._beside[len(self._code)] = line[cut:]
            self._code.append(line[:cut])
        self.bare = "\n".join(self._code) + "\n"

    def restore(self, text: str) -> str:
        """The comment beside a line that has gone gets a line of its own."""
        lines = text.removesuffix("\n").split("\n")
        old, new = (["".join(line.split()) for line in side] for side in (self._code, lines))
        above: dict[int, list[str]] = defaultdict(list)
        for tag, first, last, start, stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            for number in range(first, last):
                if tag == "equal":
                    twin: int | None = start
                else:
                    alike = get_close_matches(old[number], new[start:stop], 1)
                    is_best = alike and get_close_matches(alike[0], old[number:last], 1) == [old[number]]
                    twin = new.index(alike[0], start) if is_best else None
                above[start if twin is None else twin] += self._above[number]
                if twin is not None:
                    lines[twin] += self._beside.get(number, "")
                    start = twin + 1
                elif number in self._beside:
                    indent = len(self._code[number]) - len(self._code[number].lstrip())
                    above[start].append(" " * indent + self._beside[number].lstrip())
        restored = [one for number, line in enumerate(lines) for one in (*above[number], line)]
        return "\n".join([*restored, *above[len(lines)], *self._above[len(old)], ""])


def _masked(text: str) -> str:
    """With every value blotted out, so that any # left opens a comment."""
    letters = list(text)
    for token in YAML(typ="safe", pure=True).scan(text):
        if isinstance(token, ScalarToken):
            for index in range(token.start_mark.index, token.end_mark.index):
                if letters[index] != "\n":
                    letters[index] = "x"
                elif text[index - 1] == "\n" and text[index : token.end_mark.index].strip():
                    letters[index] = "x\n"
    return "".join(letters)


# Changes to an encounter's keys, made to plain data or to its text.

_UNWRAPPED = 100_000


@dataclass(frozen=True)
class Edit:
    verb: Literal["set", "insert", "remove"]
    path: tuple[Step, ...]
    """Its keys match as a file's do, in any case."""
    value: Any = None


def edited(keys: Keys, edits: Iterable[Edit]) -> Keys:
    keys = deepcopy(keys)
    for edit in edits:
        _apply(keys, edit, deepcopy(edit.value))
    return keys


def edited_text(document: Document, edits: list[Edit], as_json: bool) -> str:
    """YAML keeps its comments, and its layout too unless a change falls on something that an alias shares."""
    keys = edited(document.root.value, edits)
    if as_json:
        return json.dumps(keys, indent=2, ensure_ascii=False) + "\n"
    if is_json(document.origin):
        return _dump(_styled(keys))
    if not edits:
        return document.text
    old = Commented(document.text)
    with suppress(YAMLError, ValueError):
        tree = _yaml().load(old.bare)
        for edit in edits:
            _apply(tree, edit, _styled(edit.value))
        text = old.restore(_dump(tree))
        if Document(text, document.origin).root.value == keys:
            return text
    return old.restore(_dump(_styled(keys)))


def is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def _apply(node: Any, edit: Edit, value: Any) -> None:
    for step, following in zip(edit.path, edit.path[1:], strict=False):
        step = _as_written(node, step)
        child = node[step] if isinstance(step, int) else node.get(step)
        if isinstance(following, int) and not isinstance(child, list):
            node[step] = [] if child is None else [child]
        elif isinstance(following, str) and isinstance(child, str):
            node[step] = {"is": child} if type(node) in (list, dict) else _styled({"is": str(child)})
        node = node[step]
    step = _as_written(node, edit.path[-1])
    if edit.verb == "insert":
        node.insert(step, value)
    elif edit.verb == "remove":
        del node[step]
    elif edit.path[-1] == "count" and step not in node and hasattr(node, "insert"):
        node.insert(1, step, value)
    else:
        node[step] = value


def _as_written(node: Any, step: Step) -> Step:
    if isinstance(step, int) or step in node:
        return step
    return next((key for key in node if normalize(key) == normalize(step)), step)


def _styled(value: Any) -> Any:
    """As a person would write it: a member or a list of words on one line, and a grid as a block of rows."""
    if not isinstance(value, dict | list):
        return value
    is_map = isinstance(value, dict)
    items = value.values() if isinstance(value, dict) else value
    node = CommentedMap({key: _styled(value[key]) for key in value}) if is_map else CommentedSeq(map(_styled, value))
    is_flat = all(not isinstance(item, dict | list) and "\n" not in str(item) for item in items)
    if (is_flat and len(str(value)) < 120) or (is_map and "is" in value):
        node.fa.set_flow_style()
    if isinstance(node, dict) and isinstance(node.get("grid"), list):
        node["grid"].fa.set_block_style()
    walk_tree(node)
    return node


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, _UNWRAPPED
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _dump(tree: Any) -> str:
    text = io.StringIO()
    _yaml().dump(tree, text)
    return text.getvalue()


# Keeping the files that an encounter names within its reach when it is written to another folder.


def relocation(root: DocumentPart, folder: Path) -> list[Edit]:
    old, new = Path(root.document.origin).parent.resolve(), folder.resolve()
    edits = []
    for part in _paths(root) if old != new else ():
        name = part.value.strip().replace("\\", "/")
        if not os.path.isabs(os.path.expanduser(name)):
            target = (old / name).parent.resolve() / Path(name).name
            moved = Path(os.path.relpath(target, new)) if target.drive == new.drive else target
            edits.append(Edit("set", part.path, moved.as_posix()))
    return edits


def is_read_by(root: DocumentPart, file: Path) -> bool:
    """Whether the encounter names this file, or a folder that holds it."""
    places = (file.resolve(), *file.resolve().parents)
    named = (named_file(Path(root.document.origin).parent, part.value.strip()) for part in _paths(root))
    return any(path is not None and path.exists() and any(map(path.samefile, places)) for path in named)


def _paths(root: DocumentPart) -> Iterator[DocumentPart]:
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
