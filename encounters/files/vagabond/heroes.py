"""A Hero's sheet, derived from Stats, Training and gear."""

from encounters.core.creature import ANY_RANGE
from encounters.core.places import CLOSE, NEAR
from encounters.files.fields import parse_dice
from encounters.files.vagabond.gear import ARMOR, WEAPONS, Weapon
from encounters.files.vagabond.hero_blocks import SKILLS, HeroBlock
from encounters.vagabond.sheets import Act, Sheet
from encounters.vagabond.terms import (
    ANY_BLOW,
    BLUNT,
    HEAVY_ARMOR,
    MELEE,
    PHYSICAL,
    PIERCING,
    PROPERTIES,
    RANGED,
    RESTRAINED,
    flags,
)


def build_hero(name: str, block: HeroBlock) -> Sheet:
    stats = block.stats
    grips = _grips([WEAPONS[weapon] for weapon in block.weapons or ["Unarmed"]])
    acts = {act.name: act for index, grip in enumerate(grips) for act in _attacks(block, grip, 1 << index)}
    speed = 25 + 5 * (max(stats.dexterity - 2, 0) // 2)
    sheet = Sheet(name, block.hp or stats.might * block.level, speed, list(acts.values()), list(acts.values()), [])
    sheet.rolls_dice = True
    sheet.level, sheet.might, sheet.luck = block.level, stats.might, stats.luck
    sheet.brawl, sheet.detect = skill_check(block, "brawl")[0], skill_check(block, "detect")[0]
    sheet.endure = 20 - 2 * stats.might
    sheet.reflex = 20 - stats.dexterity - stats.awareness
    sheet.will = 20 - stats.reason - stats.presence
    sheet.armor, might_needed = ARMOR[block.armor]
    sheet.innate = RESTRAINED if stats.might < might_needed else 0
    sheet.knacks = HEAVY_ARMOR if block.armor == "heavy" else 0
    sheet.shield_grips = sum(1 << index for index, grip in enumerate(grips) if any(held.has("shield") for held in grip))
    extras = [("Class", block.calling), ("Ancestry", block.ancestry)]
    extras += [("Perk", perk) for perk in block.perks] + [("Spell", spell) for spell in block.spells]
    sheet.unmodelled = [f"{kind}: {what}" for kind, what in extras if what]
    return sheet


def _grips(weapons: list[Weapon]) -> list[list[Weapon]]:
    """Sets of weapons that are held together, filled in the order listed. The first is in hand."""
    grips: list[list[Weapon]] = []
    for weapon in weapons:
        room = [grip for grip in grips if len(grip) == 1 and max(grip[0].hands, weapon.hands) < 2]
        if room:
            room[0].append(weapon)
        else:
            grips.append([weapon])
    return grips


def _attacks(block: HeroBlock, grip: list[Weapon], flag: int) -> list[Act]:
    acts = []
    for weapon in grip:
        far = NEAR if weapon.has("near") else ANY_RANGE
        if weapon.has("ranged"):
            acts.append(_attack(block, weapon, weapon.name, RANGED, far, len(grip) == 1))
            continue
        acts.append(_attack(block, weapon, weapon.name, MELEE, CLOSE * (1 + weapon.has("long")), len(grip) == 1))
        if weapon.has("thrown"):
            acts.append(_attack(block, weapon, f"{weapon.name} (thrown)", RANGED, far, False))
    for act in acts:
        act.grips = flag
    return acts


def _attack(block: HeroBlock, weapon: Weapon, name: str, kind: int, reach: int, alone: bool) -> Act:
    act = Act(name, kind, reach)
    act.count, act.sides, act.bonus, _ = parse_dice(weapon.damage)
    if alone and weapon.has("versatile"):
        act.sides += 2
    skills = ["ranged" if weapon.has("ranged") else "brawl" if weapon.has("brawl") else "melee"]
    if weapon.has("finesse"):
        skills.append("finesse")
    act.difficulty, act.stat = min(
        (skill_check(block, skill) for skill in skills), key=lambda pair: (pair[0], -pair[1])
    )
    act.crit_on = 20 - weapon.has("keen")
    act.crit_dice = int(weapon.has("brutal"))
    act.properties = flags(PROPERTIES, [tag for tag in weapon.properties if tag in PROPERTIES])
    act.types = PHYSICAL | (ANY_BLOW if not weapon.has("ranged") else BLUNT if weapon.has("blunt") else PIERCING)
    return act


def skill_check(block: HeroBlock, skill: str) -> tuple[int, int]:
    """A Skill's Difficulty, and its Stat."""
    stat: int = getattr(block.stats, SKILLS[skill])
    return 20 - stat * (2 if skill in block.trained else 1), stat
