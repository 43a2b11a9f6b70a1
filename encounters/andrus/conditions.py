"""Conditions, as flags in `Unit.conditions`. What they do to a roll is in `modifiers`."""

from typing import Final

from mypy_extensions import i64

from encounters.core.events import Gained, Lost
from encounters.core.state import State
from encounters.core.unit import Unit

PRONE: Final = 1
RESTRAINED: Final = 2
STUNNED: Final = 4
BLINDED: Final = 8
FRIGHTENED: Final = 16
EXHAUSTED: Final = 32
IMMOBILIZED: Final = 64
SHAKEN: Final = 128
HINDERED: Final = 256
STAGGERED: Final = 512
SLOWED: Final = 1024
ACCORDED: Final = 2048
ACCORD_BROKEN: Final = 4096
"""Only the GM sets it. The Accord then binds no longer."""
CONDITIONS: Final = (
    "prone", "restrained", "stunned", "blinded", "frightened", "exhausted",
    "immobilized", "shaken", "hindered", "staggered", "slowed", "accorded", "accord-broken",
)  # fmt: skip

HELD: Final = RESTRAINED | IMMOBILIZED
FLEETING: Final = SHAKEN | HINDERED | STUNNED
"""These end as the creature's next Turn does."""

# The way out of one case of Immobilized or Restrained.
BY_BODY_SAVE: Final = 0
"""A Free Action at the start of each Turn."""
BY_ATHLETICS: Final = 1
"""A Primary Action."""
BY_AGILITY: Final = 2
"""A Primary Action, with Athletics or Acrobatics."""
BY_SWIMMING: Final = 3
"""The roll to stay afloat."""


def names(flags: int) -> list[str]:
    return [name for bit, name in enumerate(CONDITIONS) if flags >> bit & 1]


def gain(state: State, unit: Unit, condition: i64) -> None:
    if not unit.has(condition):
        unit.conditions |= condition
        if state.sink is not None:
            state.sink.append(Gained(unit.index, names(condition)[0]))


def lose(state: State, unit: Unit, condition: i64) -> None:
    if unit.has(condition):
        unit.conditions &= ~condition
        if state.sink is not None:
            state.sink.append(Lost(unit.index, names(condition)[0]))
