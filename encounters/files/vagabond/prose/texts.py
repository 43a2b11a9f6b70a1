"""The text of an action or an ability, read sentence by sentence and as far as it can be."""

import re
from collections.abc import Iterator
from itertools import islice

from lark import Token

from encounters.files.vagabond.prose.clauses import Source, read_clauses
from encounters.files.vagabond.prose.flavour import is_flavour
from encounters.files.vagabond.prose.lexicon import LEXICON
from encounters.files.vagabond.prose.meanings import Reading, read_meaning
from encounters.files.vagabond.prose.parser import scan
from encounters.files.vagabond.prose.words import pare, sentences

_QUALIFIERS = ("IF", "UNLESS", "FACT", "WHEN")
_MOST_RETRIES = 6
LONGEST_TEXT = 2000
_SLOW_CURSE = re.compile("(curse|disease) each (hour|shift|day|week) ")


def read_text(text: str, source: Source) -> Reading:
    """A sentence that cannot be read whole is listed, and played as far as it can be."""
    if len(text) > LONGEST_TEXT:
        return Reading(unread=[text])
    whole = Reading()
    if _SLOW_CURSE.match(pare(text[:80])):
        return whole
    for sentence in _joined(sentences(text)):
        tokens = _without_flavour(pare(sentence), source)
        for attempt, phrases in enumerate([tokens, *islice(_beginnings(tokens), _MOST_RETRIES)] if tokens else []):
            try:
                whole.add(read_meaning(read_clauses(phrases, _subject(source)), source, whole))
                break
            except ValueError:
                whole.unread += [] if attempt else [sentence]
    return whole


def _without_flavour(words: str, source: Source) -> list[Token]:
    """A sentence's phrases, less a last part that is flavour. What an Action does to a foe is never flavour."""
    tokens = scan(words, LEXICON)
    is_hostile = source.action is not None and any(map(source.action.get, ("damage", "save")))
    if is_hostile or all(token.type != "UNKNOWN" for token in tokens):
        return tokens
    if is_flavour(words):
        return []
    head, _, tail = words.rpartition(" and ")
    if head and not re.search(r"\b(if|while|when)\b", tail) and is_flavour(tail):
        return scan(head, LEXICON)
    return tokens


def _beginnings(tokens: list[Token]) -> Iterator[list[Token]]:
    """The sentence up to an "and" that nothing later qualifies, or up to where its brackets stop making sense."""
    kinds = [token.type for token in tokens]
    for at in range(len(tokens) - 1, 0, -1):
        if kinds[:at].count("_OPEN") > kinds[:at].count("_CLOSE"):
            if kinds[-1] == "_CLOSE" and kinds[at - 1] in ("LASTING", "STATUS") and kinds[at] not in _QUALIFIERS:
                yield [*tokens[:at], tokens[-1]]
        elif kinds[at] == "_AND" and not set(kinds[at:]) & set(_QUALIFIERS):
            yield tokens[:at]


def _joined(found: list[str]) -> list[str]:
    """ "On a roll of 1...", "(Focus)" and what follows "it explodes" finish the sentence before."""
    joined: list[list[str]] = []
    for sentence in found:
        if joined and (
            sentence.lower().startswith(("on a ", "(")) or joined[-1][-1].endswith(("explodes.", "bursts."))
        ):
            joined[-1].append(sentence)
        else:
            joined.append([sentence])
    return [" ".join(parts) for parts in joined]


def _subject(source: Source) -> str:
    return "self" if source.action is None else "other"
