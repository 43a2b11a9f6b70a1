"""What a group fights for, besides being the last side standing."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.places import CLOSE, NOWHERE

GUARD: Final = 0
DELAY: Final = 1
SEIZE: Final = 2
TAKE_SHIP: Final = 3
KINDS: Final = ("guard", "delay", "seize", "take-the-ship")

_QUARTERDECK: Final = 15


@final
class Objective:
    """Fixed once its Scenario is built. Units are indexes, and -1 is nobody."""

    def __init__(self, index: i64, kind: i64, group: i64, side: i64) -> None:
        self.index = index
        self.kind = kind
        self.group = group
        self.side = side
        self.place: i64 = NOWHERE
        """What is guarded, where the prize lies, or the helm."""
        self.unit: i64 = -1
        """The creature that is guarded or seized."""
        self.rounds: i64 = 0
        """The round to hold out through, if any."""
        self.exits = vec[i64]()
        """Where a prize may be carried off."""
        self.carrier: i64 = -1
        """Who has the prize as the fight opens."""
        self.theft: i64 = -1
        """For a guard, the enemy's Objective that is to seize its charge."""
        self.berth: i64 = _QUARTERDECK if kind == TAKE_SHIP else CLOSE
        """How near the place, in feet, a defender must be to deny it."""
