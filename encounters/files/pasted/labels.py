"""The labelled figures at the top of a Vagabond stat block, in any order."""

import re
from typing import Any

from encounters.files.fields import fold
from encounters.files.pasted.lines import one_line
from encounters.vagabond.terms import KINDS, SIZES, STATUSES

_FEET = r"[0-9]{1,4}(?:\s?(?:'|ft\b\.?|feet))?"
_WAY = rf"(?:fly|swim|climb|cling|burrow|phase)(?:\s?\({_FEET}\)|\s?{_FEET})?"
_NONE = r"-|\u2014|none|n/a"
_LIST = r"(?:[^\n]|(?<=[,;:])\n|(?<=\band)\n|(?<=\bfrom)\n|\n(?=(?-i:[a-z0-9(])|Iron\b))*+"
_NUMBER = r"[0-9]{1,6}(?![0-9])"
_LABELS = {
    "tl": (r"TL|Threat\s?Level", r"[0-9]{1,3}(?:[.,][0-9]{1,3})?"),
    "hd": (r"HD|Hit\s?Dice", rf"{_NUMBER}(?:\s?\(\s?(?:{_NUMBER}\s?HP|HP:?\s?{_NUMBER}|{_NUMBER})\s?\))?"),
    "hp": (r"HP|Hit\s?Points", _NUMBER),
    "speed": ("Speed", rf"(?:{_FEET}|{_WAY})(?:[\s,;/(]{{0,3}}{_WAY}){{0,6}}\)?"),
    "zone": ("Zone", rf"(?:front|mid|back)-?\s?line|{_NONE}"),
    "morale": ("Morale", rf"{_NUMBER}|{_NONE}"),
    "appearing": (r"(?:#|No\.|Number)?\s?Appearing", rf"[0-9d+-]{{1,12}}(?:\s?\([0-9d+-]{{1,12}}\))?|{_NONE}|"),
    "armor": ("Armou?r", rf"{_NUMBER}(?:\s?\[[^\[\]]{{0,60}}\]|\s?\(as(?:[^()]|\([^()]{{1,4}}\)){{1,50}}\))?|{_NONE}"),
    "senses": ("Senses?", _LIST),
    "immune": (r"(?:(?:Status|Damage)\s?)?Immun(?:e|ity|ities)(?:\sto)?", _LIST),
    "weak": (r"Weak(?:ness(?:es)?)?(?:\sto)?", _LIST),
    "size": ("Size", "|".join(SIZES)),
    "kind": (r"(?:Being\s)?Type", f"(?:{'|'.join(KINDS)})s?"),
}
LISTS = ("senses", "immune", "weak")
_NAMES = {key: re.compile(f"(?i){name}") for key, (name, _) in _LABELS.items()}
_VALUES = {key: re.compile(rf"(?i)[\s|]{{0,4}}({value})") for key, (_, value) in _LABELS.items()}
_ANY = "|".join(name for name, _ in _LABELS.values())
LABEL = re.compile(rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?=[A-Z#]|(?i:{_ANY}):)((?i:{_ANY}))(?![a-z])\s?(:?)")
SIZE_AND_KIND = re.compile(rf"(?i)({'|'.join(SIZES)}),?\s?({'|'.join(KINDS)})s?(?![a-z])")


def key_of(label: str) -> str | None:
    return next((key for key, name in _NAMES.items() if name.fullmatch(label.strip(" :"))), None)


def value_at(key: str, text: str, start: int, end: int) -> re.Match[str] | None:
    """Group 1 is the value."""
    return _VALUES[key].match(text, start, end)


def as_actor(values: dict[str, str]) -> tuple[dict[str, Any], int | None]:
    """The fields that Foundry would store for these figures, and the printed HP."""
    given = {key: one_line(value) for key, value in values.items() if not re.fullmatch(f"(?i){_NONE}|", value.strip())}
    hd, *hp = re.findall("[0-9]+", given.get("hd", "")) or [""]
    hp = [given["hp"]] if "hp" in given else hp
    speed = given.get("speed", "30")
    immune = _listed(given.get("immune", ""))
    is_status = [fold(word) in (*STATUSES, "fatigue") for word in immune]
    system = {
        "hd": hd or (str(min(max(round(int(hp[0]) / 4.5), 1), 999)) if hp else ""),
        "threatLevel": float(given["tl"].replace(",", ".")) if "tl" in given else None,
        "size": given.get("size", "medium").lower(),
        "beingType": given.get("kind"),
        "speed": _leading_number(speed) or 0,
        "speedTypes": [re.sub(r"(?i)([a-z]+)\D*([0-9]*).*", r"\1 \2", way) for way in re.findall(f"(?i){_WAY}", speed)],
        "zone": fold(given["zone"]) if "zone" in given else None,
        "morale": _leading_number(given.get("morale", "")),
        "armor": _leading_number(given.get("armor", "")),
        "senses": _listed(given.get("senses", "")),
        "immunities": [word for word, status in zip(immune, is_status, strict=True) if not status],
        "statusImmunities": [word for word, status in zip(immune, is_status, strict=True) if status],
        "weaknesses": _listed(given.get("weak", "")),
    }
    return system, int(hp[0]) if hp else None


def _leading_number(text: str) -> int | None:
    return int(found[0]) if (found := re.match("[0-9]+", text)) else None


def _listed(text: str) -> list[str]:
    words = (word.strip(" .|") for word in re.split(r"[,;]|\band\b", text))
    return [word for word in words if not re.fullmatch(f"(?i){_NONE}|", word)]
