"""An enemy's sheet."""

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import ANY_RANGE, ZONES
from encounters.files.vagabond.blocks import FoeBlock, SummonBlock
from encounters.files.vagabond.builder import Builder, finish, mean_roll
from encounters.vagabond import terms
from encounters.vagabond.sheets import Act, Sheet
from encounters.vagabond.terms import flags


def build_foe(name: str, block: FoeBlock) -> Sheet:
    sheet = Builder().sheet(name, block.hp, block.speed, block.actions, block.traits)
    sheet.set_size(terms.SIZES.index(block.size))
    sheet.heft = terms.SIZES.index(block.heft or block.size)
    sheet.armor, sheet.fly, sheet.swim, sheet.climb = block.armor, block.fly, block.swim, block.climb
    sheet.zone = ZONES.index(block.zone)
    sheet.morale = block.morale or 0
    sheet.level = block.hd or max(round(block.hp / 4.5), 1)
    sheet.kinds = flags(terms.KINDS, block.kind)
    sheet.knacks = flags(terms.KNACKS, [*block.knacks, *block.senses])
    if any(block.senses.values()):
        sheet.sense_ranges = vec[i64]([block.senses.get(sense) or ANY_RANGE for sense in terms.SENSES])
    sheet.immune = flags(terms.DAMAGE_TYPES, block.immune)
    sheet.weak = flags(terms.DAMAGE_TYPES, block.weak)
    sheet.status_immune = flags(terms.STATUSES, block.status_immune)
    sheet.ward = block.ward
    sheet.is_extra = block.hireling or isinstance(block, SummonBlock)
    sheet.summons = build_summons(block.summons)
    sheet.threat_level = threat_level(sheet) if block.threat_level is None else block.threat_level
    sheet.unmodelled = list(block.unmodelled)
    return finish(sheet)


def build_summons(blocks: list[SummonBlock]) -> list[Sheet]:
    return [sheet for block in blocks for sheet in [build_foe(block.name, block)] * block.count]


def threat_level(sheet: Sheet) -> float:
    """From Armor, HP, and the mean damage of the best Action or Combo."""
    best = max(map(_mean_damage, sheet.acts), default=0.0)
    return round((2 * int(sheet.armor) + int(sheet.hp) / 10) / 4 + best / 6, 1)


def _mean_damage(act: Act) -> float:
    if not len(act.parts):
        return mean_roll(act) if act.harms() else 0.0
    whole = sum(map(_mean_damage, act.parts))
    picks = int(act.picks) * ((int(act.picks_die) + 1) / 2 if act.picks_die else 1)
    return whole * picks / float(len(act.parts)) if act.picks else whole
