"""When a rule that is not played is worth a reminder, judged by its words. Most are written "Name: text"."""

import re
from typing import Final

_EACH_TURN: Final = re.compile(
    r"\b(start|end) of (each of )?(its|their|this being's|each|every) turn|\b(each|every) (of its )?(turn|round)"
    r"|\bon (its|their) turns?\b|\baura\b"
)
_ATTACKING: Final = re.compile(
    r"\b(it|this being) (attacks|hits|deals|kills)\b|\bits (\w+ )?(attacks?|hits?)\b|\b(an|the|that) attack deals\b"
    r"|\b(making|makes) an? (\w+ )?attack\b|\bon a hit\b"
)
_MOVING: Final = re.compile(r"\b(if|when|after|as) (it|this being) (moves|flies|jumps|lands|charges|uses its move)\b")
_ATTACKED: Final = re.compile(
    r"\b(when|if|after|once) (it is |it's |being )?(hit|struck|attacked|targeted|touched|harmed|hurt|damaged|killed)\b"
    r"|\b(if|when|time) it (takes|drops|dies)\b|\btargett?(s|ing)?\b (it|one)\b|\btargetting\b|\bcontact with it\b"
    r"|\b(attacks?|checks?) (\w+ )?against it\b|\breduced below\b|\bwho(ever)? (hits|strikes|attacks|hurts|draws)\b"
    r"|^immune\b|^weak\b"
)


def name_in(rule: str) -> str:
    """What comes before the colon, or nothing if the rule has no name."""
    name, colon, _ = rule.partition(": ")
    return name if colon else ""


def _bare(name: str) -> str:
    return name.lower().removeprefix("spell ").partition(" (")[0]


def bears_on_turn(rule: str, used: list[str], known: list[str], attacks: bool, moves: bool) -> bool:
    """`used` names the action that its owner takes, with any parts, and `known` all that it has."""
    name, text = _bare(name_in(rule) or rule), rule.lower()
    taken = [_bare(one) for one in used]
    if name in taken or name in [_bare(one) for one in known]:
        return name in taken
    if _MOVING.search(text):
        return moves
    if any(re.search(rf"\b{re.escape(one)}\b", text) for one in taken):
        return True
    return _EACH_TURN.search(text) is not None or (attacks and _ATTACKING.search(text) is not None)


def bears_on_attacker(rule: str) -> bool:
    """Whether one who attacks its owner should hear of it."""
    return _ATTACKED.search(rule.lower()) is not None
