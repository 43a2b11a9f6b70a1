"""What happens between fights."""

from encounters.core.creature import Unit
from encounters.core.state import State


class Rests:
    """Each State here has yet to `begin`."""

    def __init__(self, names: tuple[str, ...] = ()) -> None:
        self.names = names
        """Of the rests that can come between two fights."""

    def carry_over(self, state: State, unit: Unit, before: Unit) -> None:
        """Give a unit what outlasts a fight. `before` has the same stat block, and lived through the last one."""
        raise NotImplementedError

    def rest(self, state: State, unit: Unit, rest: str) -> None:
        """One of `names`. It may roll."""
        raise NotImplementedError

    def rest_refusal(self, rest: str, earlier: list[str]) -> str:
        """Why one of `names` cannot follow those already taken, or nothing if it can."""
        return ""

    def carried(self, unit: Unit) -> dict[str, int]:
        """By name, all that it brings to a fight besides HP and `Text.stores`: uses left, and lasting harm."""
        return {}
