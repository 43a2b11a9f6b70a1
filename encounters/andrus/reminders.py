"""What a scene, a map or a condition asks for that is left to the GM."""

from encounters.andrus.accords import accord_words, is_bound
from encounters.andrus.airspace import air_reminders
from encounters.andrus.conditions import IMMOBILIZED
from encounters.andrus.fighter import Fighter, is_afraid
from encounters.andrus.reach_words import reach_reminders
from encounters.andrus.stage import Stage
from encounters.core.scenario import NOBODY
from encounters.core.state import State


def reminders_for(stage: Stage, state: State, unit: Fighter) -> list[str]:
    scenario = state.scenario
    notes: list[str] = []
    if is_bound(unit):
        notes.append(f"{accord_words(state, unit)}. To break the Accord, give it the condition accord-broken.")
    if unit.suspended:
        notes.append("Severe Backlash has suspended its tradition.")
    if is_afraid(state, unit) and unit.fears != NOBODY:
        notes.append(f"Frightened of {scenario.members[unit.fears].name}, its nearest enemy as the fight opened.")
    if stage.in_water(unit.at) and unit.has(IMMOBILIZED):
        notes.append("Drowning and shedding armor are not played.")
    notes += air_reminders(state, unit)
    if scenario.scene.light == "dark":
        notes.append("Darkness is not played.")
    return notes + reach_reminders(stage, state, unit)
