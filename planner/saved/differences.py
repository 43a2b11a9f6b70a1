"""What changed between two pieces of JSON data. Applying it shares all that did not, so a long history stays small."""

from collections.abc import Iterator
from typing import Any

JsonPath = list[str | int]
Difference = list[Any]
"""`[path, value]` sets a value, and `[path]` takes a key away."""


def differences(old: Any, new: Any, path: JsonPath | None = None) -> Iterator[Difference]:
    path = path or []
    if old is new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            yield from differences(old[key], value, [*path, key]) if key in old else [[[*path, key], value]]
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        for index, value in enumerate(new):
            yield from differences(old[index], value, [*path, index]) if index < len(old) else [[[*path, index], value]]
    elif type(old) is not type(new) or isinstance(old, dict) or old != new:
        yield [path, new]


def applied(data: Any, changes: list[Difference]) -> Any:
    """`data` is left as it is."""
    for path, *value in changes:
        data = _with(data, path, value)
    return data


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _with(data: Any, path: JsonPath, value: list[Any]) -> Any:
    if not path:
        return value[0]
    step, data = path[0], data.copy()
    if len(path) > 1:
        data[step] = _with(data[step], path[1:], value)
    elif not value:
        del data[step]
    elif isinstance(data, list) and step == len(data):
        data.append(value[0])
    else:
        data[step] = value[0]
    return data
