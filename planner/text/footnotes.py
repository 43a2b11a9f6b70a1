"""What a plan says of the acting group's doctrine, and of those that it cannot perceive."""

from encounters.core.creature import UNSEEN
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.files.encounter import Encounter
from encounters.files.sections.doctrines import fitting_doctrine


def character_notes(encounter: Encounter, rules: Ruleset, view: State) -> list[str]:
    scenario, acting = view.scenario, rules.to_act(view)
    notes = [
        f"{scenario.members[unit.index].name} is unseen, so is in neither the orders nor the map. "
        "If a foe runs into them, stop it there and plan again."
        for unit in view.units
        if unit.out == UNSEEN
    ]
    if acting and not view.doctrines[acting[0].group].name:
        group = acting[0].group
        fitting = fitting_doctrine(encounter, scenario, group)
        notes.append(
            f'{scenario.groups[group].name}: no doctrine, so they play to win. "doctrine: {fitting}" would fit.'
        )
    return notes
