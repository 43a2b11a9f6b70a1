"""Pickling plans for a process that has built the same fight. Compiled classes do not pickle by themselves."""

import pickle
from dataclasses import fields, is_dataclass
from io import BytesIO
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import Action
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from policies.policy import Formation, Stance

_ARGUMENTS: dict[type, tuple[str, ...]] = {
    Order: ("unit", "to"),
    Formation: ("name", "group", "posts"),
    Stance: ("kind", "ward", "posts"),
}
"""What each cannot be made without. Its other fields are found by looking."""
_VEC = type(vec[i64]())


class PlanPickler:
    """An action goes by its place among the fight's actions."""

    def __init__(self, rules: Ruleset) -> None:
        self._actions = [action for member in rules.scenario.members for action in member.creature.options]
        self._numbers = {id(action): number for number, action in enumerate(self._actions)}

    def dumps(self, value: object) -> bytes:
        """Raises PicklingError for an action that is none of its creatures' options."""
        file = BytesIO()
        _Pickler(file, self._numbers).dump(value)
        return file.getvalue()

    def loads(self, data: bytes) -> Any:
        return _Unpickler(BytesIO(data), self._actions).load()


class _Pickler(pickle.Pickler):
    def __init__(self, file: BytesIO, numbers: dict[int, int]) -> None:
        super().__init__(file)
        self._numbers = numbers

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind in _ARGUMENTS:
            return _made, (kind, {name: getattr(value, name) for name in _fields(value)})
        if isinstance(value, Action):
            if id(value) not in self._numbers:
                raise pickle.PicklingError(f"{value.name} is no creature's option")
            return _action, (self._numbers[id(value)],)
        if kind is _VEC:
            return _vec, (list(value),)
        if is_dataclass(kind):
            return kind, tuple(getattr(value, field.name) for field in fields(kind))
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: BytesIO, actions: list[Action]) -> None:
        super().__init__(file)
        self._actions = actions

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._actions.__getitem__ if found is _action else found


_FIELDS: dict[type, list[str]] = {}


def _fields(value: object) -> list[str]:
    if type(value) not in _FIELDS:
        public = [name for name in dir(value) if not name.startswith("_")]
        _FIELDS[type(value)] = [name for name in public if not callable(getattr(value, name))]
    return _FIELDS[type(value)]


def _made(kind: type, values: dict[str, Any]) -> object:
    arguments = [values.pop(name) for name in _ARGUMENTS[kind]]
    made = kind(*(list(one) if type(one) is _VEC else one for one in arguments))
    for name, value in values.items():
        setattr(made, name, value)
    return made


def _vec(numbers: list[int]) -> object:
    return vec[i64](numbers)


def _action(number: int) -> Action:
    """Only a name in the pickle, for which `_Unpickler` puts its own fight's actions."""
    raise pickle.UnpicklingError(f"action {number} can be read only by a PlanPickler")
