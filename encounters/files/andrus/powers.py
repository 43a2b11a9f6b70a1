"""From a stat block's conditions, traditions and powers to the actions that play them."""

from typing import cast

from librt.vecs import vec

from encounters.andrus import conditions, gifts, powers
from encounters.andrus.accords import bind
from encounters.andrus.character import ARMORS, BODY, CAST, SPEED, Attack, Character
from encounters.andrus.conditions import CONDITIONS, names
from encounters.andrus.deeds import BREAK_FREE, STAND, Grapple, Recover
from encounters.andrus.fighter import Fighter
from encounters.andrus.formation import Contribute
from encounters.andrus.gifts import ACCORDS, CATEGORIES, DAMAGE_TYPES, SAVES, Rider
from encounters.andrus.powers import EFFECTS, Power
from encounters.andrus.rules import Andrus
from encounters.core.creature import SPHERE, Action
from encounters.core.scenario import NOBODY, Scenario
from encounters.files.andrus.block import ATTRIBUTES, ActionBlock, Settings, StatBlock, ratings_of
from encounters.files.fields import fold, offer, quote
from encounters.files.game import SetupError

_SCALED = {fold(name) for name in ("dura'kai", "yusk", "voren")}
_USUAL = {
    "prone": ("speed", 0.15), "restrained": ("speed", 0.5), "stunned": ("body", 0.6), "blinded": ("body", 0.4),
    "frightened": ("wit", 0.25), "exhausted": ("body", 0.6), "immobilized": ("body", 0.8), "shaken": ("wit", 0.1),
    "hindered": ("body", 0.1), "staggered": ("body", 1.0), "slowed": ("speed", 0.2), "accorded": ("wit", 1.0),
}  # fmt: skip
"""Each condition's save, and its `sway`. These are small, since Andrus fights run to many Turns."""
_DEFENCES = {"boon": (powers.BOON, 0.2), "resistance": (powers.RESISTANCE, 2.0), "ward": (powers.WARD, 0.8)}
_BASH_PRICE = 0.08
"""What a planner counts against going without its shield for a round."""
_GRAPPLE = Grapple("Grapple", 0.0)


def endow(built: Character, block: StatBlock, settings: Settings) -> list[str]:
    """Give a Character its tradition, its powers and the actions that all have. Returns what is not played."""
    traits = {fold(trait) for trait in block.traits}
    own, lineage = built.gifts, fold(block.lineage or "")
    natural = block.natural_armor or (settings.lineage_armor if lineage in _SCALED else "none")
    built.wear_hide(ARMORS.index(natural))
    own.constricts = lineage == "daza" or fold("constrictors-grip") in traits
    own.breaks_grapples = fold("grapple-break") in traits
    own.resists = sum({1 << DAMAGE_TYPES.index(kind) for kind in block.resists})
    notes = _join_tradition(built, block, settings)

    shared = list(built.options)[len(built.actions) :]
    actions: list[Action] = []
    for keys, attack in zip(block.actions, built.attacks, strict=True):
        _arm(built, attack, keys)
        if keys.power == "reaction":
            built.guard = attack
        else:
            actions.append(_power(attack, keys) if keys.area or keys.power != "attack" else attack)
    if own.constricts:
        shared.append(Grapple("Grapple", 0.9))
    else:
        shared.append(Grapple("Grapple", 0.5) if "grappler" in traits else _GRAPPLE)
    shared += [BREAK_FREE, STAND]
    if own.tradition is not None and own.odd_talent and own.tradition.recovery != gifts.NEVER:
        name = "Load Distribution" if own.tradition.recovery == gifts.BY_DISTRIBUTION else "Recover"
        shared.append(Recover(name, own.tradition.recovery, fold("practiced-channel") in traits))
    if built.contributes is not None:
        shared.append(Contribute(built.contributes, settings.formation_range))
    built.actions = vec[Action](actions)
    built.options = vec[Action](actions + shared)
    return notes


def _join_tradition(built: Character, block: StatBlock, settings: Settings) -> list[str]:
    own, ratings = built.gifts, ratings_of(dict(block))
    own.tradition = tradition = block.its_tradition()
    casts = [pair for pair in zip(block.actions, built.attacks, strict=True) if pair[1].kind == CAST]
    if tradition is None:
        return ["It has powers but no tradition, so it is never degraded."] if casts else []
    own.category = tradition.category
    if not casts:
        return []
    keys, attack = max(casts, key=lambda pair: pair[1].dice)
    if tradition.recovery == gifts.BY_DISTRIBUTION:
        built.contributes = attack
    terms = keys.pool.split("+")
    attribute = next((term for term in terms if term in ATTRIBUTES), "wit")
    talent = next((ratings[term] for term in terms if term in ratings and term not in ATTRIBUTES), 0)
    own.recovery_dice = ratings[attribute] + ratings.get("resolve", 0)
    own.recovery_attribute = {"body": BODY, "speed": SPEED}.get(attribute, 0)
    own.odd_talent = talent if settings.degraded_states else 0
    own.effects_used = min(block.effects_used, 2 * own.odd_talent)
    return [] if talent else [f"{keys.name} has no Odd Talent in its pool, so it is never {tradition.degraded}."]


def _arm(built: Character, attack: Attack, keys: ActionBlock) -> None:
    own = built.gifts
    usual = "physical" if attack.kind != CAST else own.tradition.damage if own.tradition else "force"
    attack.damage_type = 1 << DAMAGE_TYPES.index(keys.type or usual)
    if keys.power == "attack":
        own.deals |= attack.damage_type
    if keys.bash:
        attack.is_bash, attack.price = True, _BASH_PRICE
    if keys.inflicts:
        save, attack.sway = _USUAL[keys.inflicts]
        condition = 1 << CONDITIONS.index(keys.inflicts)
        is_brief = condition in (conditions.BLINDED, conditions.FRIGHTENED)
        terms = ACCORDS.index(keys.accord or "harm")
        attack.rider = Rider(condition, SAVES.index(keys.save or save), keys.save_threshold or 0, is_brief, terms)
    if keys.power in ("attack", "bane") and (keys.inflicts or keys.area) and keys.save != "none":
        own.forces_saves = True


def _power(attack: Attack, keys: ActionBlock) -> Power:
    effect, sway = _DEFENCES.get(keys.power, (powers.BANE if keys.power == "bane" else powers.AREA_ATTACK, attack.sway))
    power = Power(attack, effect, sway)
    power.save = SAVES.index(keys.save or "speed")
    power.set_threshold = keys.threshold or 0
    power.is_delayed = keys.formation
    if keys.area:
        power.shape, power.extent = SPHERE, keys.area
    if effect == powers.BOON:
        power.grant, power.sway = keys.dice, sway * keys.dice
    elif keys.against:
        power.grant = 1 << (CATEGORIES if effect == powers.WARD else DAMAGE_TYPES).index(keys.against)
    return power


def keep_customs(rules: Andrus, settings: Settings) -> None:
    customs = rules.stage.customs
    customs.criticals = settings.criticals
    customs.moderate_backlash, customs.severe_backlash = settings.moderate_backlash, settings.severe_backlash
    customs.backlash_dice, customs.suspended_turns = settings.backlash_dice, settings.suspended_turns
    customs.formation_range = settings.formation_range
    opening = rules.opening()
    for accord in settings.accords:
        unit = cast(Fighter, opening.units[_member(rules.scenario, accord.who)])
        warden = _member(rules.scenario, accord.warden) if accord.warden else NOBODY
        if warden == NOBODY and (accord.rounds is None or accord.forbids == "harm-to-warden"):
            needs = "its warden" if accord.rounds else "its warden or its rounds: it lasts the Warden's Wit in rounds"
            raise SetupError(unit.index, f"the Accord on {unit.id} needs {needs}")
        rounds = accord.rounds or max(cast(Fighter, opening.units[warden]).character.wit, 1)
        bind(opening, unit, ACCORDS.index(accord.forbids), warden, rounds)


def _member(scenario: Scenario, id: str) -> int:
    ids = [member.id for member in scenario.members]
    for index, known in enumerate(ids):
        if fold(known) == fold(id):
            return index
    raise SetupError(0, f"an Accord under rules names {quote(id)}, and no member has that id{offer(id, ids)}")


def describe_gifts(sheet: Character) -> list[str]:
    own, lines = sheet.gifts, []
    if own.tradition is not None:
        later = f", {own.tradition.degraded} after {own.odd_talent} effects" if own.odd_talent else ""
        lines.append(f"Tradition: {own.tradition.name}{later}")
    if sheet.hide > sheet.armor:
        lines.append(f"Natural armor ({ARMORS[sheet.hide]}) governs its Defense")
    if own.constricts:
        lines.append("Constrictor's Grip: whoever it grapples can only try to break free")
    if sheet.guard is not None:
        lines.append(f"{sheet.guard.name} is a Reaction that cuts a hit")
    for action in sheet.actions:
        if isinstance(action, Power):
            area = f", {action.extent} ft radius" if action.extent else ""
            working = ", as a Formation Working" if action.is_delayed else ""
            lines.append(f"{action.name} is a power: {EFFECTS[action.effect]}{area}{working}")
    for attack in sheet.attacks:
        if attack.rider is not None:
            lines.append(f"{attack.name} inflicts {names(attack.rider.condition)[0].capitalize()}")
    return lines
