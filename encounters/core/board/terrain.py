"""The kinds of ground, and the ways of crossing from one node to the next. Each game prices them with a Mover."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

FLOOR: Final = 0
WALL: Final = 1
DIFFICULT: Final = 2
WATER: Final = 3
DECK: Final = 4
RAIL: Final = 5
RIGGING: Final = 6
HATCH: Final = 7
SHALLOW_ASH: Final = 8
DEEP_ASH: Final = 9
ASH_CLOUD: Final = 10
ACTIVE_FISSURE: Final = 11
DORMANT_FISSURE: Final = 12
CONSUMING_FISSURE: Final = 13
CHASM: Final = 14
CANOPY: Final = 15
# The levels under and over a square. A legend cannot name them.
HOLD: Final = 16
ALOFT: Final = 17
TERRAINS: Final = (
    "floor", "wall", "difficult", "water", "deck", "rail", "rigging", "hatch", "shallow-ash", "deep-ash",
    "ash-cloud", "active-fissure", "dormant-fissure", "consuming-fissure", "chasm", "canopy", "hold", "aloft",
)  # fmt: skip
GAPS: Final = (WATER, DORMANT_FISSURE, ACTIVE_FISSURE, CHASM, CONSUMING_FISSURE)
"""What a leap or a swing can span, from the least dangerous to the most."""

WALK: Final = 0
CLIMB: Final = 1
SWIM: Final = 2
LEAP: Final = 3
SWING: Final = 4
MODES: Final = ("walk", "climb", "swim", "leap", "swing")

IMPASSABLE: Final = 0.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Mover:
    """One way of getting about. Movers with equal keys share one packed MovementGraph."""

    def __init__(self, key: str, width: i64, speed: i64) -> None:
        self.key = key
        self.width = width
        self.speed = speed
        self.span: i64 = 0
        """In squares: the width of open space that it needs around it, if more than its own."""

    def effort(self, mode: i64, terrain: i64) -> float:
        """Feet of movement spent per foot travelled onto `terrain`, or IMPASSABLE."""
        raise NotImplementedError

    def danger(self, mode: i64, terrain: i64) -> i64:
        """How many feet it would go out of its way to avoid this step's checks and hazards."""
        return 0

    def crossing(self, mode: i64, gap: i64, over: i64) -> i64:
        """The feet spent on a LEAP or SWING across `gap` feet of the terrain `over`, or 0 if it makes none."""
        return 0

    def crossing_danger(self, mode: i64, gap: i64, over: i64) -> i64:
        """As `danger`, for such a crossing."""
        return 0


class Wings(Mover):
    """Through the air, where only walls are in the way."""

    def __init__(self, width: i64, speed: i64, span: i64 = 0) -> None:
        super().__init__(f"wings {span}", width, speed)
        self.span = span

    def effort(self, mode: i64, terrain: i64) -> float:
        return IMPASSABLE if terrain >= HOLD else 1.0
