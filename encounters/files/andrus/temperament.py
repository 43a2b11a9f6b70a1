"""Which doctrine fits an Andrus character, going by its Wit and tier."""

from encounters.core.creature import Creature
from encounters.files.andrus.block import StatBlock
from encounters.files.fields import fold

_SHARP_WIT = 4


def temperament(creature: Creature, block: StatBlock) -> str:
    is_murin = fold("murin-touch") in map(fold, block.traits)
    if not block.wit or (is_murin and block.wit == 1):
        return "mindless"
    if is_murin:
        return "zealot"
    if block.wit == 1 and not block.lineage:
        return "beast"
    if block.wit >= _SHARP_WIT or block.tier in ("champion", "legendary"):
        return "cunning"
    return "coward" if block.tier == "minion" else "soldier"
