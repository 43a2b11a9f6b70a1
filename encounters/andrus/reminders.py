"""What a scene, a map or a condition asks for that is left to the GM."""

from typing import Final

from encounters.andrus.conditions import IMMOBILIZED
from encounters.andrus.fighter import Fighter, is_afraid
from encounters.andrus.stage import Stage
from encounters.core import terrain
from encounters.core.places import altitude
from encounters.core.scenario import NOBODY
from encounters.core.state import State

_TERRAIN: Final = {
    terrain.HATCH: "Hatches count as deck: the hold is not played.",
    terrain.SHALLOW_ASH: "Shallow ash counts as difficult ground: its roll after a Dash is not played.",
    terrain.DEEP_ASH: "Deep ash only slows movement: its effects on shooting and on the Prone are not played.",
    terrain.ASH_CLOUD: "Ash cloud is not played.",
    terrain.ACTIVE_FISSURE: "Active fissures are avoided where possible: their save, damage and jumps are not played.",
    terrain.DORMANT_FISSURE: "Dormant fissures count as floor: waking one is not played.",
    terrain.CONSUMING_FISSURE: "Consuming fissures bar the way: their pull, damage and jumps are not played.",
    terrain.CHASM: "Chasms bar the way on foot: jumps are not played.",
    terrain.CANOPY: "Canopy counts as floor: its cover and its limits on flight are not played.",
}


def reminders_for(stage: Stage, state: State, unit: Fighter) -> list[str]:
    scenario = state.scenario
    notes: list[str] = []
    if is_afraid(state, unit) and unit.fears != NOBODY:
        notes.append(f"Frightened of {scenario.members[unit.fears].name}, its nearest enemy as the fight opened.")
    if stage.in_water(unit.at) and unit.has(IMMOBILIZED):
        notes.append("Drowning and shedding armor are not played.")
    if altitude(unit.at) == 0 and stage.board.terrain_at(unit.at) == terrain.RIGGING:
        notes.append("Falls from rigging are not played.")
    if scenario.scene.environment:
        notes.append(f"The modifiers of the environment ({scenario.scene.environment}) are not played.")
    if scenario.scene.light == "dark":
        notes.append("Darkness is not played.")
    return notes + [note for kind, note in _TERRAIN.items() if kind in stage.terrains]
