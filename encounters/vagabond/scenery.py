"""What a map or a scene can hold that Vagabond has no rule for."""

from typing import Final

from encounters.core import terrain
from encounters.core.scenario import Scenario

_TAKEN_AS: Final = {
    terrain.SHALLOW_ASH: "Difficult Terrain",
    terrain.DEEP_ASH: "Difficult Terrain",
    terrain.ASH_CLOUD: "floor",
    terrain.ACTIVE_FISSURE: "floor",
    terrain.DORMANT_FISSURE: "floor",
    terrain.CONSUMING_FISSURE: "a chasm",
    terrain.CANOPY: "floor",
}


def scenery_notes(scenario: Scenario) -> list[str]:
    scene, kinds = scenario.scene, set(scenario.board.terrain)
    notes = [
        f"The {terrain.TERRAINS[kind]} squares count as {taken}: any other effect is not played"
        for kind, taken in _TAKEN_AS.items()
        if kind in kinds
    ]
    if scene.environment:
        notes.append(f"The environment ({scene.environment}) is not played")
    if scene.hazards or scene.wake:
        notes.append("The scene's hazards and waking fissures are not played")
    return notes
