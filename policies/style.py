"""The weights behind a veteran's judgement. Worth is in damage per round taken from, or kept for, a side."""

from dataclasses import dataclass
from typing import final

from encounters.core.scenario import NOBODY


@final
@dataclass(frozen=True)
class Style:
    wound: float = 0.7
    """Of a target's threat, the share credited for taking its remaining HP..."""
    kill: float = 0.3
    """...and the share credited only for dropping it."""
    sway: float = 0.2
    """One turn of an enemy's output, against being rid of it for good..."""
    boon: float = 0.1
    """...and one more turn of an ally's, against keeping it."""
    thrift: float = 0.2
    """A whole store of limited resources, against the user's own threat."""
    caution: float = 0.3
    """How much of the damage that enemies could deal at a place is counted against going there."""
    beside: float = 1.0
    """Exposure to an enemy that is already in reach..."""
    in_charge: float = 0.8
    """...that can move into reach..."""
    in_sight: float = 0.7
    """...and that can shoot."""
    footing: float = 0.03
    """What a move must gain, as a share of the mover's threat, to be worth making."""
    morale: float = 1.0
    """How much of the risk that a foe's wounds break its group is counted."""
    fidget: float = 0.25
    """The share of its exposure that a foe must shed, for a step after acting to be worth the table's time."""
    quarry: int = NOBODY
    """A unit that the group means to bring down first..."""
    zeal: float = 2.0
    """...and how many times more it then counts."""
    eagerness: float = 1.2
    """A unit whose blows are this many times better than its shots closes in as it shoots."""
    stalks: bool = True
    """Whether to stop short of a charge, so as to strike first."""
