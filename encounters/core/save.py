"""What a game adds to a saved State: names for its numbers, and whatever it holds that is no plain number."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from encounters.core.creature import Creature, Unit
from encounters.core.scenario import NOBODY, Scenario
from encounters.core.state import State


class Codec:
    """Turns the number in a field into JSON that still means the same if the numbers change, and back."""

    def name(self, number: int) -> Any:
        raise NotImplementedError

    def number(self, name: Any) -> int:
        raise NotImplementedError


class NamedValues(Codec):
    """A name that is no longer known reads as `missing`."""

    def __init__(self, names: dict[int, Any], missing: int = NOBODY) -> None:
        self._names = names
        self._numbers = {name: number for number, name in names.items()}
        self._missing = missing

    def name(self, number: int) -> Any:
        return self._names.get(number, number)

    def number(self, name: Any) -> int:
        return self._numbers.get(name, name if isinstance(name, int) else self._missing)


class NamedFlags(Codec):
    """A list of the flags that are set. One with no name is given by its bit."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def name(self, number: int) -> Any:
        bits = [bit for bit in range(number.bit_length()) if number >> bit & 1]
        return [self._names[bit] if bit < len(self._names) and self._names[bit] else bit for bit in bits]

    def number(self, name: Any) -> int:
        known = [one for one in name if isinstance(one, int) or one in self._names]
        return sum([1 << (one if isinstance(one, int) else self._names.index(one)) for one in known])


def numbered(names: Sequence[Any]) -> NamedValues:
    return NamedValues(dict(enumerate(names)))


def unit_ids(scenario: Scenario) -> NamedValues:
    return NamedValues({NOBODY: None, **{index: one.id for index, one in enumerate(scenario.members)}})


RESULTS: Final = NamedValues({-1: None, 0: "heroes", 1: "foes", 2: "draw"})


def unused_name(name: str, taken: Collection[str]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} #{number}"
    return free


class Save:
    """Every integer field of a State and its units is saved under its own name, so a simple game adds nothing."""

    def __init__(self) -> None:
        self.skipped: tuple[str, ...] = ()
        """Integer fields that are worked out from others, or that `write` saves in its own way."""

    def codecs(self, scenario: Scenario) -> dict[str, Codec]:
        """By field of the State or of a unit, for those that are no plain amount."""
        return {}

    def unit_codecs(self, unit: Unit) -> dict[str, Codec]:
        """Likewise, for fields whose names depend on the unit."""
        return {}

    def counter_slots(self, creature: Creature) -> dict[str, int]:
        """A name for each index of `Unit.counters`."""
        slots: dict[str, int] = {}
        for slot in range(creature.counters):
            slots[unused_name("counter", slots)] = slot
        return slots

    def write(self, state: State, keys: dict[str, Any]) -> None:
        """Add the rest to `keys`, which has `units` by id and `groups` by name."""

    def read(self, state: State, keys: dict[str, Any]) -> None:
        """Take back what `write` added. Units and groups that have just joined the fight are not in `keys`."""

    # When the GM changes the setup, the State is saved and then read into the new Scenario.

    def before_rebuild(self, state: State, removed: set[str]) -> None:
        """End whatever depends on the units with those ids, which are about to be deleted."""

    def after_rebuild(self, state: State, keys: dict[str, Any]) -> None:
        """Work out again what follows from the fields, now that `keys` have been read and newcomers placed."""
