"""An encounter's triggers. They are cues here, since Vagabond's traits and Morale have triggers of their own."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.doctrine import Doctrine
from encounters.core.places import NOWHERE

AT_ROUND: Final = 0
AT_HALF: Final = 1
AT_DEATH: Final = 2

MAX_CUES: Final = 32
"""Each is one flag of `State.fired`."""


@final
class Lock:
    """A unit lacks an action until its Cue fires or, if it is not `gained`, from then on."""

    def __init__(self, unit: i64, action: str, gained: bool) -> None:
        self.unit = unit
        self.action = action
        self.gained = gained


@final
class Change:
    def __init__(self, group: i64, doctrine: Doctrine) -> None:
        self.group = group
        self.doctrine = doctrine


@final
class Cue:
    """Fixed once its Scenario is built. Units and groups are indexes."""

    def __init__(self, index: i64, kind: i64) -> None:
        self.index = index
        self.flag: i64 = 1 << index
        self.kind = kind
        self.round: i64 = 0
        self.watched = vec[i64]()
        """It is met by the first of these units to be at half HP, or down."""
        self.arrivals = vec[i64]()
        self.entry: i64 = NOWHERE
        """Where they enter, if not each at its own place."""
        self.locks = vec[Lock]()
        self.changes = vec[Change]()
        self.words = ""
        """For the GM to read out."""
        self.has_fired = False
        """Before the Scenario's opening position."""
