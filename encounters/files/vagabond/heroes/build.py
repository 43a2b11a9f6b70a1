"""A Hero's sheet, derived from class, Stats, Training, gear, features and Spells."""

from collections.abc import Iterator, Mapping
from typing import Any

from encounters.core.creature import Creature
from encounters.files.fields import normalize
from encounters.files.vagabond.build import Builder, build_summons
from encounters.files.vagabond.gear import ARMOR
from encounters.files.vagabond.heroes.career import Career
from encounters.files.vagabond.heroes.features import filled
from encounters.files.vagabond.heroes.keys import SKILLS, HeroBlock
from encounters.files.vagabond.heroes.weapons import HeroAction, grips_with, mean_damage, other_uses, weapon_attacks
from encounters.files.vagabond.keys import ActionBlock, SummonBlock, TraitBlock, check_combos
from encounters.files.vagabond.spells import Caster, spellbook
from encounters.vagabond import constants
from encounters.vagabond.constants import flags
from encounters.vagabond.stat_blocks import Sheet


def check_hero(block: HeroBlock) -> None:
    """Raises ValueError for what no single key shows to be wrong."""
    career = Career(block)
    if block.current_hp is not None and block.hp is None and block.current_hp > career.hp():
        raise ValueError(f"current_hp is {block.current_hp}, and this Hero has at most {career.hp()}")
    if block.luck is not None and block.luck > career.luck():
        raise ValueError(f"luck is {block.luck}, and this Hero has at most {career.luck()}")
    if block.mana is not None and career.casting and block.mana > career.mana():
        raise ValueError(f"mana is {block.mana}, and this Hero has at most {career.mana()}")
    if block.actions:
        check_combos([*block.actions, *weapon_attacks(career)])


def build_hero(name: str, block: HeroBlock) -> Sheet:
    career = Career(block)
    attacks = weapon_attacks(career)
    values = _values(career, attacks)
    actions: list[ActionBlock] = [*attacks, *other_uses(career, attacks)]
    traits: list[TraitBlock] = []
    for feature in career.features:
        for keys in filled(feature.get("actions", []), values):
            actions += _feature_actions(career, {"name": feature["name"], **keys}, attacks)
        for keys in filled(feature.get("traits", []), values):
            traits.append(TraitBlock.model_validate({"name": feature["name"], **keys}))

    mana = career.mana() if career.casting else max(career.mana(), block.mana or 0)
    cap = max(career.stat_of(career.cast_skill) + (career.level + 1) // 2 + career.added("mana_cap"), 0)
    summons: list[SummonBlock] = []
    unmodelled = [*career.unmodelled, *block.unmodelled]
    if career.spells:
        book = spellbook(career.spells, caster_for(career, mana, cap), list(attacks))
        actions, traits, summons = [*actions, *book.actions], [*traits, *book.traits], book.summons
        unmodelled += book.unmodelled
    own = [_with_a_check(career, action) for action in block.actions]
    actions = [
        *(action for action in actions if normalize(action.name) not in {normalize(one.name) for one in own}),
        *own,
    ]

    hp = block.hp or career.hp()
    sheet = Builder().sheet(name, hp, career.speed(), actions, [*traits, *block.traits])
    _mark_acts(sheet, actions)
    _set_facts(sheet, career, block)
    sheet.hp_lost = 0 if block.current_hp is None else max(hp - block.current_hp, 0)
    sheet.mana, sheet.mana_cap = mana, cap if mana or career.spells else 0
    sheet.mana_spent = 0 if block.mana is None else mana - block.mana
    sheet.summons, sheet.unmodelled = build_summons(summons), list(dict.fromkeys(unmodelled))
    return sheet


def starting_hp(creature: Creature) -> int:
    assert isinstance(creature, Sheet)
    return creature.hp - creature.hp_lost


def caster_for(career: Career, mana: int, cap: int) -> Caster:
    difficulty, stat = career.difficulty(career.cast_skill), career.stat_of(career.cast_skill)
    features = frozenset(career.gathered("casting"))
    return Caster(career.level, difficulty, stat, mana, cap, career.added("delivery_discount"), features)


def _values(career: Career, attacks: list[HeroAction]) -> dict[str, object]:
    """What a `$name` in the library stands for. A Skill or a Save stands for its Difficulty."""
    saves = career.saves()
    shots = [attack for attack in attacks if attack.attack == "ranged"]
    return {
        **career.stats,
        **saves,
        **{skill: career.difficulty(skill) for skill in SKILLS},
        "level": career.level,
        "half_level": career.level // 2,
        "level_below": career.level - 1,
        "endure_or_will": min(saves["endure"], saves["will"]),
        "endure_over_reflex": max(saves["reflex"] - saves["endure"], 0),
        "throw": min(map(career.difficulty, ("melee", "finesse", "craft"))),
        "shot": max(shots, key=mean_damage).damage if shots else "0",
    }


def _feature_actions(career: Career, keys: Mapping[str, Any], attacks: list[HeroAction]) -> Iterator[HeroAction]:
    """`with` builds on the best weapon of a property. With `or_skip`, the Move can pay for it instead."""
    keys = dict(keys)
    can_skip = keys.pop("or_skip", False) or ("item" in keys.get("properties", []) and career.added("skip_to_use"))
    if "with" in keys:
        wanted = keys.pop("with")
        fitting = [attack for attack in attacks if wanted in attack.properties]
        if not fitting:
            return
        best = max(fitting, key=mean_damage)
        keys = {**best.model_dump(by_alias=True, exclude_defaults=True), **keys}
    action = HeroAction.model_validate(keys)
    yield action
    if can_skip:
        name = f"{action.name[:-1]}, skip)" if action.name.endswith(")") else f"{action.name} (skip)"
        yield action.model_copy(update={"name": name, "cost": "move"})


def _with_a_check(career: Career, action: ActionBlock) -> ActionBlock:
    """A Hero's own hostile Action that gives no Difficulty uses the Skill for its kind."""
    is_helpful = action.at in ("allies", "self") or action.heal != "0" or action.teleport or action.raises
    if "difficulty" in action.model_fields_set or is_helpful or action.combo:
        return action
    skill = action.attack if action.attack in SKILLS else career.cast_skill
    bonus = action.crit_bonus or career.stat_of(skill)
    return action.model_copy(update={"difficulty": career.difficulty(skill), "crit_bonus": bonus})


def _mark_acts(sheet: Sheet, actions: list[ActionBlock]) -> None:
    blocks = {action.name: action for action in reversed(actions)}
    for act in sheet.acts:
        block = blocks[act.name]
        if isinstance(block, HeroAction):
            act.grips, act.is_fallback = block.grips, block.rare


def _set_facts(sheet: Sheet, career: Career, block: HeroBlock) -> None:
    armor, saves = career.armor, career.saves()
    sheet.rolls_dice = True
    sheet.kinds = flags(constants.KINDS, ["humanlike"])
    sheet.level, sheet.might, sheet.luck = career.level, career.stats["might"], career.luck()
    sheet.luck_spent = 0 if block.luck is None else career.luck() - block.luck
    sheet.fatigue, sheet.studied = block.fatigue, block.studied
    sheet.brawl, sheet.detect = career.difficulty("brawl"), career.difficulty("detect")
    sheet.cast, sheet.focuses = career.difficulty(career.cast_skill), max(1 + career.added("focuses"), 0)
    sheet.endure, sheet.reflex, sheet.will = saves["endure"], saves["reflex"], saves["will"]
    sheet.armor = max(armor.rating() + career.added("armor"), 0)
    sheet.innate = constants.RESTRAINED if career.stats["might"] < ARMOR[armor.kind][1] else 0
    worn = ["heavy-armor"] * (armor.kind == "heavy") + ["orichalcum"] * (armor.material == "orichalcum")
    sheet.knacks = flags(constants.KNACKS, [*worn, *career.gathered("knacks"), *block.knacks])
    sheet.status_immune = flags(constants.STATUSES, career.gathered("status_immune"))
    ways = career.gathered("moves")
    sheet.climb, sheet.swim = (career.speed() * (way in ways) for way in ("climb", "swim"))
    sheet.shield_grips = grips_with(career, "shield")
