"""Changes to an encounter's keys, made to plain data or to its text."""

import io
import json
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import walk_tree

from encounters.files.document import Document
from encounters.files.fields import fold
from encounters.files.syntax import Step
from encounters.files.writing import Keys
from planner.difficulty.tuning.comments import Commented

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
    return next((key for key in node if fold(key) == fold(step)), step)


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
