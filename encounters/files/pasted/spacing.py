"""Putting back the spaces that a PDF lost from a sentence, by the words that the prose grammar knows."""

import re
from functools import cache

from encounters.files.vagabond.prose.lexicon import LEXICON
from encounters.files.vagabond.prose.texts import LONGEST_TEXT
from encounters.files.vagabond.prose.words import other_words
from encounters.vagabond.terms import DAMAGE_TYPES, KINDS, SAVES, SIZES, STATUSES

_LONGEST_WORD = 18
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{2})(?=[0-9])(?<!cd)|(?<=[0-9])(?=[a-zA-Z]{2})|(?<=[a-z],)(?=[a-z])")


@cache
def _vocabulary() -> frozenset[str]:
    words = {word for phrase in LEXICON for word in re.findall("[a-z]{2,}", phrase.pattern)}
    words |= {*STATUSES, *DAMAGE_TYPES, *KINDS, *SAVES, *SIZES, "close", "near", "far", "this"}
    return frozenset(words | {f"{word}s" for word in words if len(word) > 2} | other_words())


def respaced(text: str, names: set[str]) -> str:
    """A guess, since "backfire" is two known words too: use it only where it makes a sentence readable."""
    if len(text) > LONGEST_TEXT:
        return text
    known = _vocabulary() | names | {f"{name}s" for name in names}
    return re.sub("[A-Za-z']{4,120}", lambda run: _fewest_words(run[0], known), _JOINT.sub(" ", text))


def _fewest_words(run: str, known: frozenset[str]) -> str:
    lower = run.lower()
    ways: dict[int, list[str]] = {0: []}
    for end in range(1, len(run) + 1):
        starts = [at for at in range(max(end - _LONGEST_WORD, 0), end) if at in ways and lower[at:end] in known]
        if starts:
            start = min(starts, key=lambda at: len(ways[at]))
            ways[end] = [*ways[start], run[start:end]]
    return " ".join(ways.get(len(run), [run]))
