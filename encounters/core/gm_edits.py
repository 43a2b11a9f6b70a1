"""The GM's edits, which override the rules. Nothing is rolled."""

from mypy_extensions import i64

from encounters.core.creature import Unit
from encounters.core.state import State


class GmEdits:
    def set_hp(self, state: State, unit: Unit, hp: i64) -> list[str]:
        """Of a unit that is in the fight. Returns the names of its traits that might have answered."""
        raise NotImplementedError

    def set_condition(self, state: State, unit: Unit, condition: i64, is_on: bool) -> None:
        raise NotImplementedError

    def set_place(self, state: State, unit: Unit, place: i64) -> None:
        """The place must have room for it."""
        raise NotImplementedError

    def send_off(self, state: State, unit: Unit) -> None:
        """It leaves the fight alive."""
        raise NotImplementedError
