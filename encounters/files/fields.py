"""The building blocks of every model that reads a person's file."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from encounters.core.rolls import MAX_DICE, MAX_SIDES

MAX_FEET = 1000
MAX_NAME = 120
MAX_BONUS = 1000
_MOST_FOLDED = 2000
"""Normalising a run of accents takes time that grows with its square."""

_SEPARATORS = re.compile(r"[\s_,'\u2018\u2019\u201c\u201d\u2010-\u2015-]+")
_SPLIT_NAME = '. If it is part of a name with a comma, put the whole name in straight quotes, like "Ant, Giant"'
_FEET = re.compile(r"([0-9]{1,9}) ?(?:'|\u2019|\u2032|ft\.?|feet|foot)?")
_DICE = re.compile(r"([0-9]{0,9}) ?d ?([0-9]{1,9}) ?(!?)(?: ?([+-]) ?([0-9]{1,9}))?|([0-9]{1,9})")


def normalize(text: object) -> str:
    """What is left of a key, word or name without its letter case, separators and British spelling."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", str(text)[:_MOST_FOLDED]).casefold()).replace(
        "armour", "armor"
    )


def quote(value: object) -> str:
    """A value from a file, short enough for a message."""
    if isinstance(value, Mapping | list | tuple):
        return "a set of keys" if isinstance(value, Mapping) else "a list"
    if value is None or value == "":
        return "an empty value"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f'"{text[:MAX_NAME]}..."' if len(text) > MAX_NAME else f'"{text}"'


def likely(text: object, choices: Iterable[str]) -> str:
    """The sentence that offers the nearest spelling, or nothing."""
    spellings = {normalize(choice): choice for choice in choices}
    nearest = get_close_matches(normalize(text)[:MAX_NAME], spellings, 1)
    return f'. Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


def offer(text: object, choices: Iterable[str]) -> str:
    """The nearest spelling, or else all the choices."""
    choices = list(choices)
    return likely(text, choices) or (f". The choices are {', '.join(choices)}" if choices else "")


@dataclass(frozen=True)
class RefusedKey:
    """Stands in for the value of a refused key, and so carries the cause into pydantic's error for that key."""

    cause: str


class Strict(BaseModel):
    """Keys match in any letter case and with any separator. A key left empty takes its default, if it has one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known = _keys(cls)
        matched: dict[str, Any] = {}
        seen: set[str] = set()
        for written, value in data.items():
            key, required = known.get(normalize(written), ("", False))
            if not key:
                choices = [choice for choice, _ in known.values()]
                is_split = value is None and not likely(written, choices)
                hint = _SPLIT_NAME if is_split else offer(written, choices)
                if written != "$schema":
                    matched[str(written)] = RefusedKey(f"unknown key {quote(written)}{hint}")
            elif key in seen:
                matched[f"{written} "] = RefusedKey(f'"{key}" is given twice')
            else:
                seen.add(key)
                if value is not None or required:
                    matched[key] = value
        return matched


@cache
def _keys(model: type[BaseModel]) -> dict[str, tuple[str, bool]]:
    keys = ((field.alias or name, field.is_required()) for name, field in model.model_fields.items())
    return {normalize(key): (key, required) for key, required in keys}


def word(*choices: str) -> BeforeValidator:
    """Use as `Annotated[str, word("near", "far-off")]`. Gives the choice as it is spelled here."""
    return BeforeValidator(OneOf(choices))


class OneOf:
    def __init__(self, choices: tuple[str, ...]) -> None:
        self.choices = choices
        self._spellings = {normalize(choice): choice for choice in choices}

    def __call__(self, value: Any) -> str:
        if not isinstance(value, str | int) or normalize(value) not in self._spellings:
            raise ValueError(f"{quote(value)} is not known here{offer(value, self.choices)}")
        return self._spellings[normalize(value)]


def one_or_more(value: Any) -> Any:
    """A lone value stands for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


def comma_separated(value: Any) -> Any:
    """Text with commas between stands for a list."""
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def not_yes_or_no(value: Any) -> Any:
    """Pydantic would take `true` for the number 1."""
    if isinstance(value, bool):
        raise ValueError(f"{quote(value)} is not a number")
    return value


def filled_in(**keys: Any) -> dict[str, Any]:
    """Without the keys that are empty, false or 0."""
    return {key: value for key, value in keys.items() if value}


def read_feet(value: Any) -> int:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    match = _FEET.fullmatch(" ".join(str(whole).lower().split())) if isinstance(whole, str | int) else None
    if match is None or int(match[1]) > MAX_FEET:
        raise ValueError(f"{quote(value)} is not a distance. Write whole feet from 0 to {MAX_FEET}, like 30")
    return int(match[1])


def read_name(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"a name is needed here, not {quote(value)}")
    name = " ".join(unicodedata.normalize("NFC", str(value)[:_MOST_FOLDED]).split())
    if not name:
        raise ValueError("a name cannot be empty")
    if len(name) > MAX_NAME:
        raise ValueError(f"a name has at most {MAX_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("a name cannot hold control characters")
    return name


class ParsedDice(NamedTuple):
    """A flat amount has no dice: its `count` and `sides` are 0."""

    count: int  # type: ignore[assignment]
    sides: int
    bonus: int
    explodes: bool

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}{'!' if self.explodes else ''}"
        return f"{dice}{self.bonus:+}" if self.bonus else dice


def parse_dice(text: object) -> ParsedDice:
    """`2d6+1`, `d4`, `2d6!` or `3`. Raises ValueError with the cause."""
    plain = " ".join(str(text).lower().replace("\u2212", "-").replace("\u2013", "-").split())
    match = _DICE.fullmatch(plain)
    if match is None:
        raise ValueError(f"{quote(text)} is not a roll. Write it like 2d6+1, d8 or 3")
    count, sides, explodes, sign, bonus, flat = match.groups()
    if flat:
        dice = ParsedDice(0, 0, int(flat), False)
    else:
        dice = ParsedDice(int(count or 1), int(sides), int(sign + bonus) if bonus else 0, bool(explodes))
        if not 1 <= dice.count <= MAX_DICE:
            raise ValueError(f"{quote(text)}: a roll has from 1 to {MAX_DICE} dice")
        if not 1 + dice.explodes <= dice.sides <= MAX_SIDES:
            raise ValueError(f"{quote(text)}: such a die has from {1 + dice.explodes} to {MAX_SIDES} sides")
    if abs(dice.bonus) > MAX_BONUS:
        raise ValueError(f"{quote(text)}: a flat amount is at most {MAX_BONUS}")
    return dice


Feet = Annotated[int, BeforeValidator(read_feet)]
Name = Annotated[str, BeforeValidator(read_name)]
DiceText = Annotated[str, BeforeValidator(lambda value: str(parse_dice(value)))]
