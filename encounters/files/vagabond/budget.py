"""Total Threat Level against total Hero Levels. The book sets no scale for it."""

from typing import cast

from encounters.core.scenario import HEROES, NOBODY, Scenario
from encounters.files.budget import Budget
from encounters.vagabond.sheets import Sheet


def budget(scenario: Scenario) -> Budget | None:
    """An ally with a stat block has no Hero Level, so its Threat Level is added to the heroes' total."""
    levels, allies, threat = 0, 0.0, 0.0
    for member in scenario.members:
        sheet = cast(Sheet, member.creature)
        if member.hp <= 0 or member.summoner != NOBODY:
            continue
        if scenario.groups[member.group].side != HEROES:
            threat += sheet.threat_level
        elif sheet.rolls_dice:
            levels += sheet.level
        else:
            allies += sheet.threat_level
    if not levels:
        return None
    heroes = levels + allies
    party = f"total Hero Level {levels}" + (f" and allies of Threat Level {allies:.1f}" if allies else "")
    text = f"Budget: total Threat Level {threat:.1f} against {party} ({threat / heroes:.0%})."
    return Budget(threat, heroes, threat / heroes, "", text)
