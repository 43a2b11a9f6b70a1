"""The words for provisos and effects, such as `other size-at-most medium` or `have vulnerable`."""

from collections.abc import Callable
from typing import Any

from encounters.files.fields import fold, offer, quote
from encounters.vagabond import effects, provisos
from encounters.vagabond.terms import ALWAYS, ATTACKING, HIT, SIZES, STATUSES, TARGETED, TURN_START
from encounters.vagabond.traits import Effect, Proviso

Reader = Callable[[str], Any]


def _index(names: tuple[str, ...]) -> Callable[[str], int]:
    def read(text: str) -> int:
        for index, name in enumerate(names):
            if fold(name) == fold(text):
                return index
        raise ValueError(f"{quote(text)} is not known here{offer(text, names)}")

    return read


def _flags(names: tuple[str, ...]) -> Reader:
    """Several are joined with a slash."""
    return lambda text: sum({1 << _index(names)(part) for part in text.split("/")})


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 3):
        raise ValueError(f"{quote(text)} is not a whole number under 1000")
    return int(text)


PROVISOS: dict[str, tuple[Callable[..., Proviso], tuple[Reader, ...]]] = {
    "is": (provisos.HasStatus, (_flags(STATUSES),)),
    "size-at-most": (provisos.SizeAtMost, (_index(SIZES),)),
    "moved": (provisos.Moved, (_number,)),
    "ally-beside-other": (provisos.AllyBesideOther, ()),
    "in-sunlight": (provisos.InSunlight, ()),
}

EFFECTS: dict[str, tuple[Callable[..., Effect], tuple[Reader, ...], int]] = {
    "expose": (effects.Expose, (), ATTACKING | TARGETED),
    "have": (effects.Have, (_flags(STATUSES),), ALWAYS),
    "prone": (effects.KnockProne, (), HIT | TURN_START),
}


def _look_up(words: list[str], table: dict[str, Any]) -> tuple[Any, list[Any]]:
    names = tuple(table)
    entry = table[names[_index(names)(words[0] if words else "")]]
    if len(words) - 1 != len(entry[1]):
        raise ValueError(f"{quote(words[0])} takes {len(entry[1])} value(s) after it")
    return entry, [read(word) for read, word in zip(entry[1], words[1:], strict=True)]


def read_proviso(text: str) -> Proviso:
    """`[not] [other] NAME [VALUE]`. Raises ValueError with the cause."""
    words = text.lower().split()
    negated = words[:1] == ["not"]
    of_other = words[negated : negated + 1] == ["other"]
    entry, values = _look_up(words[negated + of_other :], PROVISOS)
    proviso: Proviso = entry[0](*values)
    proviso.negated, proviso.of_other, proviso.text = negated, of_other, " ".join(words)
    return proviso


def read_effect(text: str, when: int) -> Effect:
    """`NAME [VALUE...]`, for a trait with the trigger `when`. Raises ValueError with the cause."""
    entry, values = _look_up(text.lower().split(), EFFECTS)
    if not entry[2] & when:
        raise ValueError(f"{quote(text)} cannot happen at that time")
    effect: Effect = entry[0](*values)
    return effect
