"""The encounter budget, by Attribute dice."""

from typing import cast

from encounters.andrus.character import Character
from encounters.core.scenario import Scenario
from encounters.files.budget import Budget

_LEAST_BALANCED = 80
_UP_TO = ((100, "Balanced"), (120, "Challenging"), (150, "Deadly"))


def verdict(foes: int, heroes: int) -> str:
    if 100 * foes < _LEAST_BALANCED * heroes:
        return "below Balanced"
    return next((name for most, name in _UP_TO if 100 * foes <= most * heroes), "beyond Deadly")


def budget(scenario: Scenario) -> Budget | None:
    """Body + Speed + Wit over each side's creatures that start on their feet."""
    dice = [0, 0]
    for member in scenario.members:
        if member.hp > 0:
            sheet = cast(Character, member.creature)
            dice[scenario.groups[member.group].side] += sheet.body + sheet.speed_dice + sheet.wit
    heroes, foes = dice
    if not heroes:
        return None
    name = verdict(foes, heroes)
    text = f"Budget: foes have {foes} Attribute dice to the heroes' {heroes} ({foes / heroes:.0%}): {name}."
    return Budget(foes, heroes, foes / heroes, name, text)
