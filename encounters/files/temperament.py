"""Which doctrine would fit a group, going by its creatures' stat blocks."""

from collections import Counter

from pydantic import BaseModel

from encounters.core.creature import BACKLINE, FRONTLINE, NO_ZONE, Creature
from encounters.core.scenario import Scenario
from encounters.files.encounter import Encounter
from encounters.files.fields import fold
from encounters.vagabond.sheets import Sheet
from encounters.vagabond.terms import KINDS

_PACK = 3
"""This many beasts of one kind hunt together."""
_TIMID_MORALE = 5
_FANATIC_MORALE = 11
_SHARP_WIT = 4
_SOLITARY_HP = 20


def fitting_doctrine(encounter: Encounter, scenario: Scenario, group: int) -> str:
    """The leader's, if the group names one; else the one that suits most of its HP."""
    members = [
        (index, encounter.blocks[one.block][1], scenario.members[index].creature)
        for index, one in enumerate(encounter.members)
        if one.group == group
    ]
    numbers = Counter(creature for _, _, creature in members)
    votes: Counter[str] = Counter()
    for index, block, creature in members:
        name = _by_kind(creature) if isinstance(creature, Sheet) else _by_wit(block)
        if name == "beast" and numbers[creature] >= _PACK and creature.hp < _SOLITARY_HP:
            name = "pack"
        if index == scenario.groups[group].leader and name != "beast":
            return name
        votes[name] += creature.hp
    return votes.most_common(1)[0][0]


def _by_kind(sheet: Sheet) -> str:
    kinds = {kind for bit, kind in enumerate(KINDS) if sheet.kinds >> bit & 1}
    if kinds & {"undead", "artificial", "primordial"} and not sheet.morale and _only_mauls(sheet):
        return "mindless"
    if "beast" in kinds or ("cryptid" in kinds and _only_mauls(sheet)):
        return "beast"
    if 0 < sheet.morale <= _TIMID_MORALE:
        return "coward"
    if sheet.zone == BACKLINE or kinds & {"fae", "shapechanger", "cryptid"}:
        return "cunning"
    if sheet.morale >= _FANATIC_MORALE or kinds & {"undead", "hellspawn", "outer"}:
        return "zealot"
    return "soldier" if sheet.zone in (FRONTLINE, NO_ZONE) else "cunning"


def _only_mauls(creature: Creature) -> bool:
    return creature.zone in (FRONTLINE, NO_ZONE) and all(action.is_melee for action in creature.actions)


def _by_wit(block: BaseModel) -> str:
    wit, tier, lineage = (getattr(block, key, None) for key in ("wit", "tier", "lineage"))
    is_murin = any(fold(trait) == fold("murin-touch") for trait in getattr(block, "traits", ()))
    if not wit or (is_murin and wit == 1):
        return "mindless"
    if is_murin:
        return "zealot"
    if wit == 1 and not lineage:
        return "beast"
    if wit >= _SHARP_WIT or tier in ("champion", "legendary"):
        return "cunning"
    return "coward" if tier == "minion" else "soldier"
