"""Prose simplified to the words that carry meaning, so that one phrase matches many wordings.

"Enemies that can't see it must be Frightened for 10'" becomes "enemy that cannot see it frightened for 10 ft".
"""

import re
import unicodedata
from functools import lru_cache

_MARKS = str.maketrans({
    "\u2018": "'", "\u2019": "'", "\u2032": "'", "\u00d7": "x", "\u2212": "-", "\u2010": "-", "\u2011": "-",
    "\u2013": "-", "\u2014": " ", "\u2044": "/", "\u00ad": None,
})  # fmt: skip
_WORD = re.compile(
    r"(?<![a-z])cd[0-9]+|(?<![0-9a-z])[0-9]*d[0-9]+(?:[+-][0-9]+(?![0-9d]))?|(?<![0-9a-z])[+-][0-9]+(?![0-9d])"
    r"|[0-9]+|(?<=[0-9])x|[^\W\d_]+(?:'[a-z]+)?|(?<=[0-9])'|[()/;|]|(?<=[0-9])!"
)
_SENTENCE_END = re.compile(r"[()]|(?<!ft)\.(?=\s|[A-Z]|$)")
_IDLE = frozenset(
    "a an the is are be been was were become becomes became also then must immediately instantly additionally "
    "thereafter currently gets get immediate instead "
    "however furthermore likewise promptly suddenly violently magically physically effectively "
    "successfully directly naturally normally simply fully completely just".split()
)
_ALIKE = {
    "it": "its it's itself",
    "they": "their them themselves they're",
    "that": "who which whom",
    "cannot": "can't cant",
    "not": "isn't aren't doesn't don't wasn't",
    "have": "has had having",
    "do": "does",
    "go": "goes",
    "fly": "flies",
    "touch": "touches",
    "ft": "' feet foot",
    "enemy": "enemies foe foes",
    "ally": "allies ally's",
    "being": "creature creatures",
    "ability": "abilities trait",
    "damage": "dmg",
    "targeting": "targetting",
    "targeted": "targetted",
    "armor": "armour",
    "favor": "favour",
    "favored": "favoured",
    "maximum": "max",
    "extra": "additional another",
    "while": "whilst",
    "when": "whenever",
    "toward": "towards",
    "further": "farther",
    "each": "every",
    "die": "dice dies",
    "pass": "passes",
    "status": "statuses",
    "web": "webbing",
    "shock": "lightning electric electricity",
    "hp": "hitpoints",
    "equal": "equaling equalling",
    "within": "withing",
    "paralyzed": "paralysed",
    "frightened": "frighted",
    "unconscious": "unconcious",
    "regain": "recover recovers regaining",
    "reduced": "decreased lowered",
    "start": "beginning",
    "9": "nine", "10": "ten",
    "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight",
}  # fmt: skip
_SPELLINGS = {written: word for word, ways in _ALIKE.items() for written in ways.split()}
_NOT_PLURAL = ("ss", "us", "is")
_JOINED = re.compile(r"\b(?:(this being)|(can not)|(do not))\b")


def other_words() -> set[str]:
    """The words that `simplify` drops or spells another way."""
    return {*_IDLE, *_SPELLINGS, *_ALIKE}


def tidy(text: str) -> str:
    """Without ligatures, curly quotes and line breaks."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MARKS).split())


@lru_cache(maxsize=1024)
def simplify(text: str) -> str:
    """Lower case, singular, and with no articles, commas or forms of "be". "This Being" is `self`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=^[xX])(?=[0-9])", " ", tidy(text)).lower()
    spaced = re.sub(r", (?=or\b ?(?:either )?[0-9]+ ?x)", " ; ", spaced)
    words = " ".join(_plain(word) for word in _WORD.findall(spaced) if word not in _IDLE)
    return _JOINED.sub(lambda match: ("self", "cannot", "not")[(match.lastindex or 1) - 1], words)


def with_own_kind(words: str, name: str) -> str:
    """Simplified words in which a creature's own name after "non" is `self`: "non-Rats", said of a Giant Rat."""
    plain = simplify(re.split(r"[,(]", name)[0])
    if not plain:
        return words
    return re.sub(rf"\bnon ({re.escape(plain)}|{re.escape(plain.split()[-1])})e?\b", "non self", words)


def sentences(text: str) -> list[str]:
    """A full stop inside brackets ends nothing."""
    text = tidy(text)
    found, start, depth = [], 0, 0
    for mark in _SENTENCE_END.finditer(text):
        depth = max(depth + (mark[0] == "(") - (mark[0] == ")"), 0)
        if mark[0] == "." and not depth:
            found.append(text[start : mark.end()].strip())
            start = mark.end()
    return [sentence for sentence in [*found, text[start:].strip()] if sentence.strip(". ")]


def _plain(word: str) -> str:
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    word = word.removesuffix("'s")
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(_NOT_PLURAL) else word
