"""Classes, ancestries, perks and items, which are data in the library."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from string import Template
from typing import Any, NamedTuple

from encounters.files.fields import MAX_NAME, normalize, quote
from encounters.files.sections.library import excerpts_of, read_book

_NEAR_MISS = 0.8
_NOUNS = {"classes": "class", "ancestries": "ancestry", "perks": "perk", "items": "item"}


class HeroOption(NamedTuple):
    """A name as it was written, such as `Draken (cold)`. Homebrew has no `entry`."""

    name: str
    choice: str
    entry: Mapping[str, Any] | None


def names_in(book: str) -> list[str]:
    return list(read_book(book))


def _words(name: str) -> list[str]:
    """In any order, so that `Potion, Healing I` and `Potion of Healing` are the Healing Potion."""
    return sorted({normalize(part) for part in re.split("[ ,]+", name)} - {"", "i", "of", "basic"})


def _spelling(name: str, names: list[str]) -> str | None:
    found = [one for one in names if normalize(one) == normalize(name)] or [
        one for one in names if _words(one) == _words(name)
    ]
    return next(iter(found), None)


def _find(book: str, name: str) -> tuple[str, Mapping[str, Any] | None]:
    copies = excerpts_of(book)
    known = _spelling(name, list(copies))
    if known is None:
        known = _spelling(name, names_in(book))
        if known is None:
            _refuse_near_miss(_NOUNS[book], name, names_in(book))
            return name, copies.setdefault(name, None) if name else None
        copies[known] = dict(read_book(book)[known])
    return known, copies[known]


def look_up(book: str, written: str) -> HeroOption:
    """Raises ValueError for a near miss of a known name."""
    name, _, choice = written.partition("(")
    name, entry = _find(book, name.strip())
    if entry is None:
        return HeroOption(written, "", None)
    choices, choice = entry.get("choices", []), normalize(choice.strip(") "))
    if choices and choice and choice not in choices:
        raise ValueError(f"{quote(written)}: the choices for {name} are {', '.join(choices)}")
    return HeroOption(name, choice or next(iter(choices), ""), entry)


def _refuse_near_miss(noun: str, name: str, known: list[str]) -> None:
    spellings = {normalize(one): one for one in known}
    nearest = get_close_matches(normalize(name)[:MAX_NAME], spellings, 1, _NEAR_MISS)
    if nearest:
        raise ValueError(f'no {noun} is called {quote(name)}. Did you mean "{spellings[nearest[0]]}"?')


def features_of(option: HeroOption, level: int) -> list[dict[str, Any]]:
    """Those that it gives at a Level. An entry with no `features` is itself one."""
    if option.entry is None:
        return []
    features = []
    for feature in option.entry.get("features", [{"name": option.name, **option.entry}]):
        if feature.get("level", 1) <= level <= feature.get("until", level):
            steps = {int(start): step for start, step in feature.get("n", {1: 0}).items()}
            step = steps[max(start for start in steps if start <= level)] if "n" in feature else 0
            features.append(filled(feature, {"n": step, "choice": option.choice}))
    return features


def filled(data: Any, values: Mapping[str, object]) -> Any:
    """A copy, with each `$name` that `values` has replaced."""
    if isinstance(data, str):
        return Template(data).safe_substitute(values) if "$" in data else data
    if isinstance(data, Mapping):
        return {key: filled(value, values) for key, value in data.items()}
    return [filled(value, values) for value in data] if isinstance(data, list) else data


def ready_made(name: str) -> tuple[str, dict[str, Any]] | None:
    """The name and block for `Fighter 3` or `Level 3 Fighter`. Raises ValueError for a near miss."""
    match = re.fullmatch(r"(?:level([0-9]{1,4}))?([a-z]+?)(?:(?:level|lvl)?([0-9]{1,4}))?", normalize(name))
    if match is None:
        return None
    level = int(match[1] or match[3] or 1)
    hero_class = next((one for one in names_in("classes") if normalize(one) == match[2]), None)
    if hero_class is not None:
        return f"{hero_class} {level}", {"class": hero_class, "level": level}
    if match[3]:
        _refuse_near_miss("creature", name, [f"{hero_class} {level}" for hero_class in names_in("classes")])
    return None
