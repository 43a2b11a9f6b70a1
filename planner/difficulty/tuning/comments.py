"""Lifting the comments off YAML, and putting them back once it has changed.

A round trip hangs each comment on the value before it, so it would lose those that follow a member who is taken out.
"""

import re
from collections import defaultdict
from difflib import SequenceMatcher, get_close_matches

from ruamel.yaml import YAML
from ruamel.yaml.tokens import ScalarToken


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
