"""One sentence for a roll that several make."""

import re
from itertools import takewhile

from planner.text.english import distinct, listing

_WORD = re.compile(r"\([^)]*\)|,|[^\s,]+")
_LEADS_ON = ("on", "with", ",")


def said_together(rolls: dict[str, str]) -> list[str]:
    """`rolls` has each one's own sentence, by name. Those with one verb become "Each saves: Ann on 9+; Bo on 6+." """
    by_verb: dict[str, dict[str, list[str]]] = {}
    for name, roll in rolls.items():
        rest = roll.removeprefix(f"{name} ").removesuffix(".")
        is_plain = roll.startswith(f"{name} ") and ". " not in rest
        by_verb.setdefault(rest.partition(" ")[0] if is_plain else roll, {})[name] = _WORD.findall(rest) * is_plain
    sentences = []
    for alike in by_verb.values():
        if len(alike) > 1 and all(alike.values()):
            sentences.append(_merged(alike, len(alike) == len(rolls)))
        else:
            sentences += [rolls[name] for name in alike]
    return list(distinct(sentences))


def _merged(rolls: dict[str, list[str]], is_everyone: bool) -> str:
    each = list(rolls.values())
    if all(words == each[0] for words in each):
        return f"{'Each' if is_everyone else f'{listing(list(rolls))}: each'} {_joined(each[0])}."
    shortest = min(map(len, each))
    tail = min(_in_common([words[::-1] for words in each]), shortest - 1)
    head = max(min(_in_common(each), shortest - tail - 1), 1)
    while head > 1 and each[0][head - 1] in _LEADS_ON:
        head -= 1
    sharing: dict[str, list[str]] = {}
    for name, words in rolls.items():
        sharing.setdefault(_joined(words[head : len(words) - tail]), []).append(name)
    own = "; ".join(_joined([listing(names), words]) for words, names in sharing.items())
    return f"Each {_joined([*each[0][:head], *each[0][len(each[0]) - tail :]])}: {own}."


def _in_common(each: list[list[str]]) -> int:
    """How many words they all start with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*each, strict=False))))


def _joined(words: list[str]) -> str:
    return " ".join(words).replace(" ,", ",").strip()
