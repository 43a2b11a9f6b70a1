"""From stat blocks to the engine's sheets."""

from librt.vecs import vec

from encounters.core.creature import ANY_RANGE, ZONES
from encounters.core.places import CLOSE, altitude
from encounters.core.scenario import Scenario
from encounters.files.fields import fold, parse_dice
from encounters.files.game import SetupError
from encounters.files.vagabond.blocks import ActionBlock, FoeBlock, HeroBlock, Rulings, TraitBlock
from encounters.files.vagabond.heroes import build_hero
from encounters.files.vagabond.phrases import read_effect, read_proviso
from encounters.vagabond import terms
from encounters.vagabond.fight import Settings
from encounters.vagabond.rules import Vagabond
from encounters.vagabond.sheets import Act, Sheet
from encounters.vagabond.terms import flags
from encounters.vagabond.traits import RECIPIENTS, Proviso, Trait

_RECHARGE_PRICE = 0.3


def build_rules(scenario: Scenario, rulings: Rulings) -> Vagabond:
    for index, member in enumerate(scenario.members):
        if altitude(member.at) and not member.creature.fly:
            raise SetupError(index, f"{member.name} is in the air, but has no Fly Speed")
    return Vagabond(scenario, Settings())


def build_creature(name: str, block: FoeBlock | HeroBlock, rulings: Rulings) -> Sheet:
    return build_hero(name, block) if isinstance(block, HeroBlock) else _build_foe(name, block)


def _build_foe(name: str, block: FoeBlock) -> Sheet:
    singles = {fold(action.name): _act(action) for action in reversed(block.actions) if not action.combo}
    acts = [_combo(action, singles) if action.combo else singles[fold(action.name)] for action in block.actions]
    acts = list(dict.fromkeys(acts))
    sheet = Sheet(name, block.hp, block.speed, acts, [_trait(trait) for trait in block.traits])
    for act in acts:
        if act.recharge or act.uses:
            act.slot = sheet.counters
            sheet.counters += 1
    sheet.set_size(terms.SIZES.index(block.size))
    sheet.armor, sheet.fly, sheet.swim, sheet.climb = block.armor, block.fly, block.swim, block.climb
    sheet.zone = ZONES.index(block.zone)
    sheet.morale = block.morale or 0
    sheet.level = block.hd or max(round(block.hp / 4.5), 1)
    sheet.knacks = flags(terms.KNACKS, block.knacks)
    sheet.immune = flags(terms.DAMAGE_TYPES, block.immune)
    sheet.weak = flags(terms.DAMAGE_TYPES, block.weak)
    sheet.status_immune = flags(terms.STATUSES, block.status_immune)
    sheet.threat_level = threat_level(sheet) if block.threat_level is None else block.threat_level
    sheet.unmodelled = list(block.unmodelled)
    return sheet


def threat_level(sheet: Sheet) -> float:
    """From Armor, HP, and the mean damage of the best Action or Combo."""
    best = max((sum(map(_mean_damage, list(act.parts) or [act])) for act in sheet.acts), default=0.0)
    return round((2 * int(sheet.armor) + int(sheet.hp) / 10) / 4 + best / 6, 1)


def _mean_damage(act: Act) -> float:
    return float(act.count * (act.sides + 1)) / 2 + float(act.bonus)


def _trait(block: TraitBlock) -> Trait:
    when = flags(terms.TRIGGERS, [block.when])
    provisos = [read_proviso(text) for text in block.provisos]
    trait = Trait(block.name, when, provisos, [read_effect(text, when) for text in block.do])
    trait.to = RECIPIENTS.index(block.to)
    trait.save = flags(terms.SAVES, block.save)
    return trait


def _act(block: ActionBlock) -> Act:
    kind = terms.ATTACK_KINDS.index(block.attack)
    act = Act(block.name, kind, block.range or (CLOSE if kind == terms.MELEE else ANY_RANGE))
    act.count, act.sides, act.bonus, explodes = parse_dice(block.damage)
    act.explode = int(explodes)
    act.types = flags(terms.DAMAGE_TYPES, block.type)
    if kind == terms.CAST:
        act.types |= terms.MAGIC
    elif not act.types & terms.ELEMENTS:
        act.types |= terms.PHYSICAL | (0 if act.types & terms.ANY_BLOW else terms.ANY_BLOW)
    act.save = flags(terms.SAVES, block.save)
    act.half_on_pass = block.half
    act.properties = terms.CLEAVE if block.cleave else 0
    act.needs = vec[Proviso]([read_proviso(text) for text in block.needs])
    act.riders = vec[Trait]([_trait(rider) for rider in block.riders])
    for rider in act.riders:
        for effect in rider.effects:
            act.inflicts |= effect.inflicts()
            act.sway += effect.sway()
    _limit(act, block.recharge)
    return act


def _combo(block: ActionBlock, singles: dict[str, Act]) -> Act:
    parts = [singles[fold(part)] for part in block.combo]
    nearest = min(parts, key=lambda part: part.reach)
    act = Act(block.name, nearest.kind, nearest.reach)
    act.parts = vec[Act](parts)
    act.needs = vec[Proviso]([read_proviso(text) for text in block.needs])
    _limit(act, block.recharge)
    for part in dict.fromkeys(parts):
        act.inflicts |= part.inflicts
        act.sway += part.sway
        act.price += part.price
    return act


def _limit(act: Act, recharge: str) -> None:
    if recharge.startswith("Cd"):
        act.recharge, act.price = int(recharge[2:]), _RECHARGE_PRICE
    elif recharge:
        act.uses = int(recharge.partition("/")[0])
        act.price = _RECHARGE_PRICE / float(act.uses)
