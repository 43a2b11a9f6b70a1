"""Total Threat Level against total Hero Levels. The book sets no scale for it."""

from typing import cast

from encounters.core.scenario import HEROES, NOBODY, Scenario
from encounters.files.budget import Budget
from encounters.vagabond.sheets import Sheet


def budget(scenario: Scenario) -> Budget | None:
    levels, threat = 0, 0.0
    for member in scenario.members:
        sheet = cast(Sheet, member.creature)
        if member.hp <= 0 or member.summoner != NOBODY:
            continue
        if scenario.groups[member.group].side != HEROES:
            threat += sheet.threat_level
        elif sheet.rolls_dice and not sheet.is_extra:
            levels += sheet.level
    if not levels:
        return None
    text = f"Budget: total Threat Level {threat:.1f} against total Hero Level {levels} ({threat / levels:.0%})."
    return Budget(threat, levels, threat / levels, "", text)
