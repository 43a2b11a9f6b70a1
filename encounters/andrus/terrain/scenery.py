"""The kinds of terrain, the environments and the keys of a scene that only Andrus has rules for."""

from dataclasses import dataclass, field
from typing import Final, final

from mypy_extensions import i64

from encounters.core.board.terrain import CHASM, CHASM_DANGER, DIFFICULT, FLOOR, WATER_DANGER, extra_terrain
from encounters.core.scenario import Scenario

SHALLOW_ASH: Final[i64] = extra_terrain(1, like=DIFFICULT, is_firm=True)
DEEP_ASH: Final[i64] = extra_terrain(2, like=DIFFICULT)
ASH_CLOUD: Final[i64] = extra_terrain(3, like=FLOOR)
ACTIVE_FISSURE: Final[i64] = extra_terrain(4, like=FLOOR, gap=WATER_DANGER + 2, is_harmful=True)
DORMANT_FISSURE: Final[i64] = extra_terrain(5, like=FLOOR, gap=WATER_DANGER + 1)
CONSUMING_FISSURE: Final[i64] = extra_terrain(6, like=CHASM, gap=CHASM_DANGER + 1, is_harmful=True)
HAZARDS: Final[dict[str, int]] = {
    "shallow-ash": SHALLOW_ASH,
    "deep-ash": DEEP_ASH,
    "ash-cloud": ASH_CLOUD,
    "active-fissure": ACTIVE_FISSURE,
    "dormant-fissure": DORMANT_FISSURE,
    "consuming-fissure": CONSUMING_FISSURE,
}
"""The Blasted Reach's kinds of terrain, by their names in a file."""

# The environments.

OPEN: Final = "open-terrain"
JUNGLE: Final = "dense-jungle"
HIGHLAND: Final = "highland"
WETLAND: Final = "wetland"
URBAN: Final = "urban"
CALM_DECK: Final = "ship-deck-calm"
HEAVY_DECK: Final = "ship-deck-heavy"
REACH_MARGIN: Final = "reach-margin"
DEEP_REACH: Final = "reach-deep"
INTERIOR: Final = "interior"

ENVIRONMENTS: Final[dict[str, tuple[str, ...]]] = {
    OPEN: ("open", "plains", "road"),
    JUNGLE: ("jungle",),
    HIGHLAND: ("highlands", "cliff", "cliffs", "highland-cliff", "highland-cliff-terrain"),
    WETLAND: ("wetlands",),
    URBAN: ("city",),
    CALM_DECK: ("calm-deck", "ship-calm"),
    HEAVY_DECK: ("heavy-deck", "ship-heavy", "ship-deck-heavy-seas"),
    REACH_MARGIN: ("blasted-reach-margin",),
    DEEP_REACH: ("deep-reach", "blasted-reach-deep"),
    INTERIOR: ("dungeon", "interior-dungeon"),
}
"""Each with its other names."""

SEA_OF: Final = {CALM_DECK: "calm", HEAVY_DECK: "heavy"}


@final
@dataclass(frozen=True)
class Scenery:
    sea: str = "calm"
    environment: str = ""
    wake: dict[str, int] = field(default_factory=dict)
    """By a place in it, the round in which a dormant fissure wakes."""
    hazards: dict[str, str] = field(default_factory=dict)
    """With no map: the terrain at a spot."""


def scenery_of(scenario: Scenario) -> Scenery:
    return Scenery(**scenario.scene.extras)
