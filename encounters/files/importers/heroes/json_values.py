"""Values out of JSON in which any field may be missing or of another type."""

import re
from collections.abc import Mapping
from typing import Any

from encounters.files.fields import normalize, quote

_LONGEST = 80
_MOST = 1000
_JOINERS = "\u200c\u200d"
_UUID = re.compile(r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def at(data: Any, path: str) -> Any:
    """The value at a dotted path, or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, Mapping) else None
    return data


def first(data: Any, *paths: str) -> Any:
    return next((value for path in paths if (value := at(data, path)) is not None), None)


def text(value: Any) -> str:
    """One short, printable line."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    line = " ".join(str(value)[: 4 * _LONGEST].split())
    return "".join(letter for letter in line if letter.isprintable() or letter in _JOINERS)[:_LONGEST].strip()


def shown(value: Any) -> str:
    """For a message."""
    return quote(text(value) if isinstance(value, str) else value)


def name_of(value: Any) -> str:
    """Of a record, or a bare name."""
    return text(first(value, "name", "display_name", "skill", "id") if isinstance(value, Mapping) else value)


def whole(value: Any) -> int | None:
    match = re.fullmatch(r"([+-]?[0-9]{1,6})(\.0*)?", text(value))
    return int(match[1]) if match else None


def is_on(value: Any) -> bool:
    return value is True or (isinstance(value, str | int) and normalize(value) in ("true", "1"))


def listed(value: Any) -> list[Any]:
    """Foundry sometimes stores a list as an object with numbered keys. Raises ValueError for a huge one."""
    if isinstance(value, Mapping) and all(str(key).isdigit() for key in value):
        value = list(value.values())
    values = value if isinstance(value, list) else [value]
    if len(values) > _MOST:
        raise ValueError(f"a character's lists have at most {_MOST} entries each")
    return [one for one in values if one is not None]


def names(value: Any) -> list[str]:
    return [name for one in listed(value.split(",") if isinstance(value, str) else value) if (name := name_of(one))]


def records(value: Any) -> list[Mapping[str, Any]]:
    return [one if isinstance(one, Mapping) else {"name": one} for one in listed(value)]


def is_id(name: str) -> bool:
    return bool(_UUID.fullmatch(name))
