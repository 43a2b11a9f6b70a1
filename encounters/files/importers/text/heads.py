"""Where entries begin. A head is `Name [tags] (uses):`, which wrapping may split and merging may put mid-line."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from encounters.files.fields import normalize
from encounters.files.importers.text.lines import is_open_ended, one_line
from encounters.vagabond.constants import DAMAGE_TYPES, SIZES, STATUSES

_REACH = 90
_TAIL = re.compile(
    r"(?P<before>(?:\([^()\[\]:]{1,80}\)\s?)?)\[(?P<tags>[^\[\]]{1,300})\]\s{0,2}"
    r"(?P<after>(?:\([^()\[\]]{1,120}\)\s?){0,2})(?P<colon>:?)"
    r"|(?P<uses>(?:\([^()\[\]]{1,120}\)\s?){0,2}):|(?P<bracket>[()])|\n"
)
_SURE_TAGS = re.compile(r"(?i)\s?(melee|ranged|attack|cast)")
_NAME_WORD = r"(?![a-z])[^\W\d_][\w'/&-]*"
_NAME = re.compile(
    r"(?:(?<![^\s.)])(?:[0-9]{1,2}\s?-|\(\+[0-9]\))\s?|(?<![^\s.)\]]))"
    rf"{_NAME_WORD}(?:\s(?:(?:of|from|the|to|of\sthe)\s)?{_NAME_WORD}){{0,4}}$"
)
_WHOLE_LINE = re.compile(r"(?![a-z])(?:[0-9]{1,2} ?[-.] ?)?[^\W\d_][\w'/&-]*(?: (?![0-9]*d[0-9])[\w'/&-]+){0,2}")
_TERMS = frozenset((
    *STATUSES, *DAMAGE_TYPES, *SIZES, "close", "near", "far", "turn", "round", "rounds", "action", "move", "hp", "mana",
    "save", "saves", "target", "being", "beings", "fatigue", "focus", "check", "checks", "favor", "hindered", "damage",
    "defense",
))  # fmt: skip
_PARTS_OF_A_RULE = frozenset("effect note hit miss fail failure pass success duration trigger range target".split())


@dataclass(frozen=True)
class Head:
    start: int
    end: int
    name: str
    tags: str | None
    brackets: tuple[str, ...]
    """What it has in round brackets."""


def find_heads(text: str, bullets: Sequence[int]) -> Iterator[Head]:
    """No name reaches back past a bullet. A colon inside round brackets makes no head, if they are ever closed."""
    floor = depth = 0
    for tail in _TAIL.finditer(text):
        if tail["bracket"] or tail[0] == "\n":
            depth = max(depth + (tail[0] == "(") - (tail[0] == ")"), 0)
            depth *= not (tail[0] == "\n" and text[tail.start() - 1] in ".\n")
            continue
        tags = tail["tags"]
        if tags is not None and not tail["colon"] and not _SURE_TAGS.match(tags):
            continue
        if tags is None and depth and not _is_closed_by_nothing(text, tail.end()):
            continue
        bullet = bullets[count - 1] if (count := bisect_right(bullets, tail.start())) else 0
        window = max(floor, bullet, tail.start() - _REACH)
        before = text[window : tail.start()].rstrip()
        start = _name_start(before, window == bullet, tags is not None)
        if start is None or (tags is None and normalize(before[start:]) in _PARTS_OF_A_RULE):
            continue
        brackets = re.findall(r"\(([^()]*)\)", tail["uses"] or f"{tail['before'] or ''}{tail['after'] or ''}")
        name = one_line(before[start:])
        yield Head(window + start, tail.end(), name, tags and one_line(tags), tuple(map(one_line, brackets)))
        floor, depth = tail.end(), 0


def _is_closed_by_nothing(text: str, at: int) -> bool:
    following = re.search(r"[()]", text[at : at + 200])
    return following is None or following[0] == "("


def _name_start(before: str, is_first: bool, has_tags: bool) -> int | None:
    """Where the name begins in the text before a head's brackets or colon."""
    above, newline, line = before.rpartition("\n")
    run = _NAME.search(before)
    if combo := re.search(r"(?:Combo|Multi-?[Aa]ttack)(?: ?[0-9])?$", before):
        return combo.start()
    if run is None or (run.start() > len(above) and _WHOLE_LINE.fullmatch(line) and not is_open_ended(above)):
        is_line = (newline or is_first) and _WHOLE_LINE.fullmatch(line) and line.count(" ") < 2 + (run is None)
        if is_line and (run is None or not _is_term(line.split()[0])):
            return len(before) - len(line)
        if run is None:
            return None
    start = run.start()
    lead = before[:start].rstrip()
    if newline and start < len(above):
        is_wrapped = lead.endswith((")", ".")) and "\n" not in before[len(lead) : len(above)]
        is_listed = before[:start].endswith((" - ", "\u2022 ")) or (is_first and not lead and not has_tags)
        if not is_listed and (not is_wrapped or _is_term(above.split()[-1])):
            start = len(above) + 1
            lead = above
    is_merged = "\n" not in before[len(lead) : start] and not lead.endswith((".", ")"))
    if is_open_ended(lead) or (is_merged and (lead or not is_first)):
        while (word := re.match(r"(\S+)\s(?=[A-Z0-9])", before[start:])) and _is_term(word[1]):
            start += word.end()
    lead = before[:start].rstrip(" ")
    if not has_tags and re.search(r"\b(?:and|or|the|an?|with|has)\s$", before[:start]):
        return None
    is_apart = not lead or lead[-1] in "\n.)]-\u2022;,!" or lead[-1].isdigit()
    return start if has_tags or is_apart or _is_term(lead.split()[-1]) else None


def _is_term(word: str) -> bool:
    return word.lower() in _TERMS
