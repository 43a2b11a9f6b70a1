"""A sheet as it was understood."""

from encounters.core.creature import ANY_RANGE, AT_SELF, LINE, SINGLE, SPHERE, ZONES, Creature
from encounters.files.vagabond.blocks import AIMS, SHAPES
from encounters.vagabond import terms
from encounters.vagabond.sheets import Act, Sheet
from encounters.vagabond.terms import names_of, titled
from encounters.vagabond.words import dice_words

_COSTS = ("", "costs the Move", "costs half the Move", "free")


def _start(sheet: Sheet) -> list[str]:
    """How it differs from its rested self."""
    stores = {
        "HP": (sheet.hp - sheet.hp_lost, sheet.hp),
        "Mana": (sheet.mana - sheet.mana_spent, sheet.mana),
        "Luck": (sheet.luck - sheet.luck_spent, sheet.luck),
        "Fatigue": (sheet.fatigue, 0),
    }
    return [f"{now} {store}" for store, (now, rested) in stores.items() if now != rested]


def describe(creature: Creature) -> list[str]:
    assert isinstance(creature, Sheet)
    speeds = {"Fly": creature.fly, "Swim": creature.swim, "Climb": creature.climb}
    facts = [f"{creature.hp} HP", f"Armor {creature.armor}", f"Speed {creature.speed}"]
    facts += [f"{way} {feet}" for way, feet in speeds.items() if feet]
    if creature.rolls_dice:
        facts = [f"Level {creature.level}", *facts]
        facts += [f"Endure {creature.endure}+", f"Reflex {creature.reflex}+", f"Will {creature.will}+"]
    else:
        facts = [terms.SIZES[creature.bulk].title(), *facts, ZONES[creature.zone].title()]
        facts += [f"Morale {creature.morale or 'none'}", f"TL {creature.threat_level:g}"]
    stores = {
        "Luck": creature.luck,
        "Mana": creature.mana,
        "Mana a Cast": creature.mana_cap,
        "Magic Ward": creature.ward,
    }
    facts += [f"{store} {amount}" for store, amount in stores.items() if amount]
    if start := _start(creature):
        facts.append(f"starts with {', '.join(start)}")
    facts += [f"Grapples as {terms.SIZES[creature.heft].title()}"] * (creature.heft != creature.bulk)
    facts += [kind.title() for kind in names_of(terms.KINDS, creature.kinds)]
    lists = {
        "Has": _knacks(creature) + names_of(terms.STATUSES, creature.innate),
        "Immune": names_of(terms.DAMAGE_TYPES, creature.immune) + names_of(terms.STATUSES, creature.status_immune),
        "Weak": names_of(terms.DAMAGE_TYPES, creature.weak),
    }
    lines = [", ".join(facts), *(f"{label}: {', '.join(names)}" for label, names in lists.items() if names)]
    lines += [f"{act.name}: {_action(act)}" for act in creature.acts]
    lines += [f"{trait.name or 'Trait'}: {trait.text}" for trait in creature.traits]
    for summon in dict.fromkeys(creature.summons):
        lines.append(f"Summons {summon.name}: {'; '.join(describe(summon))}")
    return lines


def _knacks(sheet: Sheet) -> list[str]:
    ranges = {sense: feet for sense, feet in zip(terms.SENSES, sheet.sense_ranges, strict=False) if feet != ANY_RANGE}
    return [f"{one} {ranges[one]} ft" if one in ranges else one for one in names_of(terms.KNACKS, sheet.knacks)]


def _action(act: Act) -> str:
    facts = _combo(act) if len(act.parts) else _single(act)
    facts.append(f"Recharge Cd{act.recharge}" if act.recharge else f"{act.uses}/{act.period}" if act.uses else "")
    facts.append(f"{act.mana} Mana" if act.mana else "")
    facts.append(_COSTS[act.cost])
    facts.append("goes off next Turn" if act.is_delayed else "")
    facts += [f"only if {need.words}" for need in [*act.own_needs, *act.needs]]
    return "; ".join([", ".join(fact for fact in facts if fact), *(rider.text for rider in act.riders)])


def _combo(act: Act) -> list[str]:
    if not act.picks:
        return [" + ".join(part.name for part in act.parts), "" if act.pull is None else f"from {_feet(act.reach)}"]
    times = f"{act.picks}d{act.picks_die}" if act.picks_die else act.picks
    return [f"{times} at random from {' / '.join(part.name for part in act.parts)}"]


def _single(act: Act) -> list[str]:
    facts = [terms.ATTACK_KINDS[act.kind], f"at {AIMS[act.aimed_at]}" if act.aimed_at else ""]
    if act.shape in (SINGLE, SPHERE) and act.aimed_at != AT_SELF:
        facts.append(_feet(act.reach))
    if act.shape != SINGLE:
        facts.append(f"{SHAPES[act.shape]} of {_feet(act.extent)}" + f", {act.breadth} ft wide" * (act.shape == LINE))
    facts += ["spares Allies"] * act.spares_allies + [f"{act.targets} targets"] * (act.targets > 1)
    facts.append(
        "heals " * act.restores + dice_words([(act.count, act.sides)] * bool(act.count), act.explode, act.bonus)
    )
    facts += names_of(terms.DAMAGE_TYPES, act.types & ~(terms.ANY_BLOW | terms.PHYSICAL | terms.MAGIC))
    facts += names_of(terms.PROPERTIES, act.properties & (terms.CLEAVE | terms.THROWN))
    facts.append(f"teleports {act.onward} ft" if act.onward > 0 else "")
    facts.append(f"hits on {act.difficulty}+, Crit on {act.crit_on}" if act.difficulty else "")
    save = titled(terms.SAVES, act.save, " or ") + f" {act.save_bonus:+}" * bool(act.save_bonus)
    return [*facts, save + " for half" * act.half_on_pass]


def _feet(feet: int) -> str:
    return "any range" if feet == ANY_RANGE else f"{feet} ft"
