"""One creature in one State."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import Creature

# Whether it is still in the fight.
FIGHTING: Final = 0
DOWN: Final = 1
GONE: Final = 2
WAITING: Final = 3
UNSEEN: Final = 4
"""Only in a group's view of the fight: it is still fighting, at no known place."""

LENT_HP: Final = 1_000_000
"""Exact odds add this to their target, so that its damage is not capped."""


class Unit:
    """All that changes is an integer, a flag or a vec of integers. A game adds its own, and extends `load`."""

    def __init__(self, index: i64, id: str, creature: Creature, side: i64, group: i64) -> None:
        self.index = index
        self.id = id
        self.creature: Final = creature
        self.side = side
        self.group = group
        self.width = creature.width

        self.hp = creature.hp
        self.at: i64 = 0
        self.out: i64 = FIGHTING
        self.conditions: i64 = 0
        self.ready = False
        """It is owed an order in the current turn."""
        self.reactions: i64 = 0
        """Opportunity attacks that it can still make."""
        self.rolls: i64 = 0
        self.counters: Final = vec[i64]([0] * creature.counters)

    def has(self, conditions: i64) -> bool:
        return self.conditions & conditions != 0

    def load(self, other: "Unit") -> None:
        self.hp = other.hp
        self.at = other.at
        self.out = other.out
        self.conditions = other.conditions
        self.ready = other.ready
        self.reactions = other.reactions
        self.rolls = other.rolls
        for slot in range(len(self.counters)):
            self.counters[slot] = other.counters[slot]
