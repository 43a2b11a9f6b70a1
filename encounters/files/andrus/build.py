"""From a stat block to a Character, and from a Scenario to its rules."""

from typing import cast

from librt.vecs import vec

from encounters.andrus import character
from encounters.andrus.airspace import flight_fault
from encounters.andrus.character import ARMORS, ATTACKS, Attack, Character
from encounters.andrus.conditions import PRONE
from encounters.andrus.rules import Andrus
from encounters.andrus.stage import LEAST_HEADROOM, Heights, Rulings
from encounters.andrus.traits import CREW_FORMATION, ECHO_TOUCHED, GIFT_TRAITS, LINEAGES, MINION, NON_CORPOREAL, TRAITS
from encounters.core.creature import Action, Creature
from encounters.core.places import CLOSE, DISTANT, FAR, altitude
from encounters.core.scenario import Member, Scenario
from encounters.files.andrus.block import (
    ATTRIBUTES,
    SIZES,
    TALENTS,
    TIER_HEALTH,
    ActionBlock,
    Settings,
    StatBlock,
    dice_in,
    pool_dice,
    ratings_of,
)
from encounters.files.andrus.land import in_its_environment
from encounters.files.andrus.powers import describe_gifts, endow, keep_customs
from encounters.files.fields import fold, likely
from encounters.files.game import SetupError
from encounters.maps.bands import BANDS

_TRAITS = {fold(name): flags for name, flags in (TRAITS | dict.fromkeys(GIFT_TRAITS, 0)).items()}
_LINEAGES = {fold(name): flags for name, flags in LINEAGES.items()}
_USUAL_REACH = {"melee": CLOSE, "ranged": FAR, "cast": DISTANT}
_WIDTHS = {"large": 2, "huge": 3}


def build_creature(name: str, block: StatBlock, settings: Settings) -> Creature:
    ratings = ratings_of(dict(block))
    traits, unmodelled = _traits(block)
    health = block.health or 20 + block.body + (TIER_HEALTH | settings.tier_health).get(block.tier or "", 0)
    move = settings.move if block.move is None else block.move
    attributes = {key: ratings[key] for key in ATTRIBUTES}
    talents = {key: dice for key, dice in ratings.items() if key not in ATTRIBUTES}
    attacks = [_attack(action, block, ratings, settings) for action in block.actions]
    built = Character(name, health, attributes, talents, ARMORS.index(block.armor), traits, attacks, move)
    if built.has(CREW_FORMATION):
        _add_crew_formation(built)
    built.width = _WIDTHS.get(block.size, 1)
    built.bulk = max(SIZES.index(block.size) - 1, 0)

    pooled = {term for action in block.actions for term in action.pool.split("+")}
    for talent in block.talents:
        if fold(talent) not in TALENTS and fold(talent) not in pooled:
            unmodelled.append(f"The Talent {talent} is not played{likely(talent, TALENTS) or '.'}")
    for action in block.actions:
        if action.effect:
            unmodelled.append(f"{action.name}: {action.effect}")
    built.unmodelled = unmodelled + endow(built, block, settings) + block.unmodelled
    built.defense = built.defense if block.defense is None else block.defense
    built.body_save = block.saves.get("body", built.body_save)
    built.speed_save = block.saves.get("speed", built.speed_save)
    built.wit_save = block.saves.get("wit", built.wit_save)
    return built


def _add_crew_formation(guard: Character) -> None:
    blow = guard.best_melee
    if blow is not None:
        joint = Attack("Crew Formation", blow.kind, blow.reach, blow.dice, blow.bonus, blow.is_physical)
        joint.governed_by, joint.is_joint = blow.governed_by, True
        guard.options = vec[Action]([*guard.options, joint])


def _traits(block: StatBlock) -> tuple[int, list[str]]:
    """Its flags, and what is not played."""
    flags, unmodelled = _LINEAGES.get(fold(block.lineage), 0), []
    if block.lineage and fold(block.lineage) not in _LINEAGES:
        unmodelled.append(f"The lineage {block.lineage} is not played{likely(block.lineage, LINEAGES) or '.'}")
    for trait in block.traits:
        flags |= _TRAITS.get(fold(trait), 0)
        if fold(trait) not in _TRAITS:
            unmodelled.append(f"The trait {trait} is not played{likely(trait, TRAITS) or '.'}")
    is_minion = block.tier == "minion" or (block.tier is None and flags & NON_CORPOREAL)
    return flags | MINION if is_minion and flags & ECHO_TOUCHED else flags, unmodelled


def _attack(action: ActionBlock, block: StatBlock, ratings: dict[str, int], settings: Settings) -> Attack:
    terms = action.pool.split("+")
    dice = pool_dice(action.pool, ratings)
    is_cast = action.attack == "cast"
    if is_cast and any(dice_in(term) is None for term in terms):
        dice -= ARMORS.index(block.armor)
    attribute = next((ratings[term] for term in terms if term in ATTRIBUTES), 0)
    bonus = action.bonus + (attribute if settings.damage_adds_attribute else 0)
    reach = BANDS[action.range] if action.range else _USUAL_REACH[action.attack]
    is_physical = not is_cast or "body" in terms or "speed" in terms
    attack = Attack(action.name, ATTACKS.index(action.attack), reach, max(dice, 0), bonus, is_physical)
    attack.governed_by = character.BODY * ("body" in terms) | character.SPEED * ("speed" in terms)
    return attack


def build_rules(scenario: Scenario, settings: Settings) -> Andrus:
    scenario = in_its_environment(scenario, settings)
    for index, member in enumerate(scenario.members):
        fault = _fault(scenario, member)
        if fault:
            raise SetupError(index, f"{member.name} cannot start at {scenario.board.name(member.at)}: {fault}")
    heights = Heights(
        settings.rigging_threshold, settings.line_threshold, settings.hauls, settings.canopy_height, settings.wingspan
    )
    rulings = Rulings(
        settings.land_rulings(),
        heights,
        settings.landing_provokes,
        settings.full_cover == "blocks",
        settings.escape_threshold,
        settings.fall_dice,
    )
    rules = Andrus(scenario, rulings)
    for index, member in enumerate(scenario.members):
        fault = flight_fault(rules.stage, index, cast(Character, member.creature), member.at)
        if fault:
            raise SetupError(index, f"{member.name} cannot start at {scenario.board.name(member.at)}: {fault}")
    keep_customs(rules, settings)
    return rules


def _fault(scenario: Scenario, member: Member) -> str:
    if not altitude(member.at):
        return ""
    if scenario.scene.ceiling is not None and scenario.scene.ceiling < LEAST_HEADROOM:
        return f"flight needs a ceiling of {LEAST_HEADROOM} ft or more"
    return "a Prone flier makes an emergency landing" if member.conditions & PRONE else ""


def describe(creature: Creature) -> list[str]:
    sheet = cast(Character, creature)
    lines = [
        f"Health {sheet.hp}, Defense {sheet.defense}, armor {ARMORS[sheet.armor]}",
        f"Body {sheet.body}D, Speed {sheet.speed_dice}D, Wit {sheet.wit}D",
        f"Moves {sheet.speed} ft" + (f", flies {sheet.fly} ft" if sheet.fly else ""),
    ]
    if sheet.grounded_by:
        lines.append(f"It does not fly in {sheet.grounded_by}")
    if sheet.talents:
        lines.append("Talents: " + ", ".join(f"{name.capitalize()} {dice}D" for name, dice in sheet.talents.items()))
    traits = [name for name, flags in TRAITS.items() if sheet.traits & flags == flags]
    if traits:
        lines.append("Traits: " + ", ".join(traits))
    for attack in sheet.attacks:
        bonus = f", +{attack.bonus} damage" if attack.bonus else ""
        lines.append(f"{attack.name}: {ATTACKS[attack.kind]}, {attack.dice}D, reaches {attack.reach} ft{bonus}")
    return lines + describe_gifts(sheet)
