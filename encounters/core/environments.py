"""The kinds of country that `Scene.environment` can name. Each game says what they do."""

from typing import Final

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
