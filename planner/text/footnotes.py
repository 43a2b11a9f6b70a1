"""The notes under a plan that say how the file was read."""

from encounters.core.state import State
from encounters.files.encounter import Encounter


def doctrine_notes(encounter: Encounter, state: State, group: int) -> list[str]:
    """Which doctrine a group was given for naming none. Nothing once a trigger has changed it."""
    opening, doctrine = state.scenario.groups[group], state.doctrines[group]
    if group not in encounter.fitted or doctrine != opening.doctrine:
        return []
    return [f"{opening.name}: played by the doctrine that fits, {doctrine.name}."]
