"""The four classes of ship, and one ship with its helm and guns."""

from dataclasses import dataclass
from typing import Final, final

from encounters.andrus.pools import Pool


@final
@dataclass(frozen=True)
class ShipClass:
    name: str
    hull: int
    least_crew: int
    most_crew: int
    bolt_casters: int = 0
    is_fast: bool = False
    is_armored: bool = False
    boards_at_close: bool = False
    note: str = ""
    """What only the GM can judge."""


CLASSES: Final = {
    "river-skiff": ShipClass(
        "River Skiff", 8, 3, 6, is_fast=True, boards_at_close=True, note="keeps to coasts and rivers"
    ),
    "merchant-caravel": ShipClass("Merchant Caravel", 18, 8, 15, bolt_casters=1),
    "fleet-warship": ShipClass("Sereindal Fleet Warship", 28, 20, 40, bolt_casters=2, is_armored=True),
    "supply-boat": ShipClass("Kyne Daas Supply Boat", 12, 4, 8, note="can go into shallows and the Reach's rivers"),
}

SINK: Final = 0
TAKE: Final = 1
ESCAPE: Final = 2
AIMS: Final = ("sink", "take", "escape")


@final
@dataclass(frozen=True)
class Platform:
    """A mounted weapon, and its gunner's roll in this sea: under way, holding steady, and raking."""

    weapon: str
    under_way: Pool
    steady: Pool
    raking: Pool


@final
@dataclass(frozen=True)
class Ship:
    name: str
    kind: ShipClass
    hull: int
    aim: int
    helm: Pool
    contest: Pool
    """The helm's roll for the wind, which a Fast ship adds to."""
    platforms: list[Platform]
    unmanned: int
    """How many more platforms it has, with nobody to serve them."""


@final
@dataclass(frozen=True)
class ShipRulings:
    rounds: int
    beat_threshold: int
    rake_dice: int
    hull_armor: int
