"""Which doctrine fits a Vagabond creature, going by its type, Morale and Zone."""

from typing import cast

from pydantic import BaseModel

from encounters.core.creature import BACKLINE, FRONTLINE, NO_ZONE, Creature
from encounters.vagabond.sheets import Sheet
from encounters.vagabond.terms import KINDS

_TIMID_MORALE = 5
_FANATIC_MORALE = 11


def temperament(creature: Creature, block: BaseModel) -> str:
    sheet = cast(Sheet, creature)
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
