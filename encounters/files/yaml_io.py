"""Reading YAML or JSON within limits, finding the line of a value, and writing YAML."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher, get_close_matches
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scalarstring import walk_tree
from ruamel.yaml.tokens import ScalarToken

from encounters.files.fields import normalize, quote

MAX_DEPTH = 30
MAX_VALUES = 60_000

Step = str | int

_TOO_DEEP = f"lists and keys are nested more than {MAX_DEPTH} deep"
_TOO_MANY = f"the file holds more than {MAX_VALUES:,} values, counting each use of an alias"
_NOT_TEXT = "this is not UTF-8 text. Save it as plain text, in UTF-8"
_KEY = re.compile(r"""\s*["']?[\w$]+["']? *:(\s|$)""")
_STANDARD_TAG = "tag:yaml.org,2002:"
_UNWRAPPED = 100_000
_LONGEST_ON_ONE_LINE = 120


class MalformedFileError(Exception):
    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(cause)
        self.line = line
        self.cause = cause


class _BoundedComposer(Composer):
    """Gives up at a limit, and not at the end of the file."""

    nesting = 0
    values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.warn_double_anchors = False
        self.values += 1
        self.nesting += 1
        _check_size(self.nesting, self.values, self.parser.peek_event().start_mark.line + 1)
        node = super().compose_node(parent, index)
        self.nesting -= 1
        return node


def _check_size(depth: int, values: int, line: int) -> None:
    if depth > MAX_DEPTH or values > MAX_VALUES:
        raise MalformedFileError(line, _TOO_DEEP if depth > MAX_DEPTH else _TOO_MANY)


def compose(raw: bytes | str) -> Node | None:
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer = _BoundedComposer
    with _yaml_errors(raw):
        node: Node | None = yaml.compose(raw)
    return node


def comment_out_wrapping(text: str) -> str:
    """Makes comments of a title above the first key and of Markdown's fences. Every line keeps its number."""
    lines = text.splitlines(keepends=True)
    first = next((number for number, line in enumerate(lines) if _KEY.match(line)), 0)
    if any(mark in line for line in lines[:first] if not line.lstrip().startswith("#") for mark in "{["):
        return text
    return "".join(
        f"# {line}" if (number < first and line.strip()[:1] not in ("", "#")) or line.startswith("```") else line
        for number, line in enumerate(lines)
    )


@contextmanager
def _yaml_errors(raw: bytes | str) -> Iterator[None]:
    try:
        yield
    except ReaderError as error:
        line = len(_lines(raw[: error.position]))
        cause = "the file holds a control character, or is not text" if error.encoding == "unicode" else _NOT_TEXT
        raise MalformedFileError(line, cause) from None
    except MarkedYAMLError as error:
        mark, opened = error.problem_mark or error.context_mark, error.context_mark
        cause = str(error.problem)
        spaced = (number for number, text in enumerate(_lines(raw)) if "\N{NO-BREAK SPACE}".encode() in text)
        pasted = next((number for number in spaced if mark.line - 1 <= number <= mark.line), None)
        if pasted is not None:
            raise MalformedFileError(pasted + 1, "not valid YAML: type a plain space for the no-break space") from None
        if "'\\t'" in cause:
            cause = "a tab stands where YAML needs spaces"
        elif "stream end" in cause or "end of stream" in cause:
            cause = "the file ends inside a bracket or a quotation. Close it, or see whether the file was cut off"
            mark = opened or mark
        elif "another document" in cause:
            cause = "a second document starts here, and a file holds only one"
        elif "mapping values" in cause:
            cause = "a colon is out of place. Check the indentation, and put quotes round text that holds a colon"
        elif opened is not None and opened.line != mark.line:
            cause += f", {error.context} that starts on line {opened.line + 1}"
        raise MalformedFileError(mark.line + 1, f"not valid YAML: {cause}") from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        # The scanner lets these out for an impossible escape or an unknown %YAML version.
        raise MalformedFileError(None, f"not valid YAML: {error}") from None


def _lines(raw: bytes | str) -> list[bytes]:
    return (raw if isinstance(raw, bytes) else raw.encode(errors="replace")).split(b"\n")


class DataBuilder:
    """Nodes to data. A key is always text, and so is any value that would not be written back the same."""

    def __init__(self) -> None:
        self.faults: list[tuple[int, str]] = []
        self._values = 0

    def build(self, node: Node, depth: int = 1) -> Any:
        self._values += 1
        _check_size(depth, self._values, _line(node))
        tag = str(node.tag)
        if not tag.startswith(_STANDARD_TAG) or "python" in tag:
            raise MalformedFileError(_line(node), f"YAML tags such as {quote(tag)} are not read. Put text in quotes")
        if isinstance(node, SequenceNode):
            return [self.build(item, depth + 1) for item in node.value]
        if isinstance(node, MappingNode):
            return self._mapping(node, depth)
        return _scalar(tag.removeprefix(_STANDARD_TAG), node.value)

    def _mapping(self, node: MappingNode, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, item in node.value:
            if not isinstance(key, ScalarNode):
                raise MalformedFileError(_line(key), "a key must be text, not a list or a set of keys")
            value = self.build(item, depth + 1)
            if key.value == "<<":
                for base in value if isinstance(value, list) else [value]:
                    if not isinstance(base, dict):
                        raise MalformedFileError(_line(key), "<< merges sets of keys, and nothing else")
                    merged = base | merged
            elif key.value in own:
                self.faults.append((_line(key), f"{quote(key.value)} is given twice"))
            else:
                own[key.value] = value
        return merged | own


def _scalar(kind: str, text: str) -> Any:
    if kind == "null":
        return None
    if kind == "bool":
        return text.lower() in ("true", "yes", "on", "y")
    with suppress(ValueError):
        number = int(text) if kind == "int" else float(text) if kind == "float" else text
        if str(number) == text:
            return number
    return text


class RepeatedKeyError(Exception):
    pass


def read_json(raw: bytes | str) -> Any:
    try:
        return json.loads(raw, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            return None
        is_cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file ends too soon. Was it cut off?" if is_cut else f"{error.msg} (column {error.colno})"
        raise MalformedFileError(error.lineno, f"not valid JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise MalformedFileError(error.object[: error.start].count(b"\n") + 1, _NOT_TEXT) from None
    except RecursionError:
        raise MalformedFileError(1, _TOO_DEEP) from None
    except ValueError:
        raise MalformedFileError(None, "a number has too many digits") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise RepeatedKeyError
    return mapping


def comments_under(root: Node, key: tuple[Step, ...], text: str) -> Iterator[tuple[int, str]]:
    """The line and text of each comment in or after the value of a key, as far as the indentation goes."""
    name, node = None, root
    for step in key:
        pairs = node.value if isinstance(node, MappingNode) else []
        pairs = [pair for pair in pairs if normalize(pair[0].value) == normalize(step)]
        if not pairs:
            return
        name, node = pairs[-1]
    if name is None:
        return
    items = node.value if isinstance(node, SequenceNode) else [node]
    scalars = [name, *(one for one in items if isinstance(one, ScalarNode))]
    lines = re.split("\r\n|[\r\n]", text.removeprefix("\ufeff"))
    for number in range(name.start_mark.line, len(lines)):
        line = lines[number]
        if number > scalars[-1].start_mark.line and line[: name.start_mark.column + 1].strip():
            return
        if not any(one.start_mark.line <= number < one.end_mark.line for one in scalars):
            start = max((one.end_mark.column for one in scalars if one.end_mark.line == number), default=0)
            if "#" in line[start:]:
                yield number + 1, line[line.index("#", start) :].strip()


def line_of(root: Node, path: tuple[Step, ...], row: int | None = None) -> int:
    """The line of the deepest value on a path that the file has, or of one `row` of its block of text."""
    node, line = root, _line(root)
    for step in path:
        if isinstance(node, SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = _line(node)
        elif isinstance(node, MappingNode):
            pairs = [pair for pair in node.value if pair[0].value == step]
            pairs = pairs or [pair for pair in node.value if normalize(pair[0].value) == normalize(step)]
            if pairs:
                line, node = _line(pairs[-1][0]), pairs[-1][1]
    if row is not None and isinstance(node, ScalarNode) and node.style == "|":
        return _line(node) + 1 + row
    return line


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def as_yaml(keys: dict[str, Any]) -> str:
    """YAML for a person to edit. Keys that came from `load_editable` keep their layout."""
    tree = editable(keys)
    if tree is not keys:
        tree.fa.set_block_style()
    text = io.StringIO()
    _round_trip().dump(tree, text)
    return text.getvalue()


def load_editable(text: str) -> Any:
    """Data that remembers its layout, quotes and aliases."""
    with _yaml_errors(text):
        return _round_trip().load(text)


def editable(value: Any) -> Any:
    """Plain data laid out as a person would: a member or a list of words on one line, and a grid in rows."""
    if isinstance(value, CommentedMap | CommentedSeq) or not isinstance(value, dict | list | tuple):
        return value
    is_map = isinstance(value, dict)
    items = value.values() if isinstance(value, dict) else value
    node = CommentedMap({key: editable(value[key]) for key in value}) if is_map else CommentedSeq(map(editable, value))
    is_flat = all(not isinstance(item, dict | list | tuple) and "\n" not in str(item) for item in items)
    if (is_flat and len(str(value)) < _LONGEST_ON_ONE_LINE) or (is_map and "is" in value):
        node.fa.set_flow_style()
    if isinstance(node, dict) and isinstance(node.get("grid"), list):
        node["grid"].fa.set_block_style()
    walk_tree(node)  # Makes a block of any text that has several lines.
    return node


def _round_trip() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, _UNWRAPPED
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


class Comments:
    """Takes the comments off YAML, leaving `bare`, and puts them back once it has changed.

    ruamel hangs each comment on the value before it, so it would lose those that follow a value that is removed.
    """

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
