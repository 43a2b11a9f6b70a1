"""A sheet as it was understood."""

from encounters.core.creature import ANY_RANGE, ZONES, Creature
from encounters.vagabond import terms
from encounters.vagabond.sheets import Act, Sheet
from encounters.vagabond.terms import names_of, titled
from encounters.vagabond.traits import Trait
from encounters.vagabond.words import dice_words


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
    lists = {
        "Has": names_of(terms.KNACKS, creature.knacks) + names_of(terms.STATUSES, creature.innate),
        "Immune": names_of(terms.DAMAGE_TYPES, creature.immune) + names_of(terms.STATUSES, creature.status_immune),
        "Weak": names_of(terms.DAMAGE_TYPES, creature.weak),
    }
    lines = [", ".join(facts), *(f"{label}: {', '.join(names)}" for label, names in lists.items() if names)]
    lines += [f"{act.name}: {_action(act)}" for act in creature.acts]
    return lines + [f"{trait.name or 'Trait'}: {_trait(trait)}" for trait in creature.traits]


def _action(act: Act) -> str:
    if len(act.parts):
        facts = [" + ".join(part.name for part in act.parts)]
    else:
        facts = [terms.ATTACK_KINDS[act.kind], "any range" if act.reach == ANY_RANGE else f"{act.reach} ft"]
        facts.append(dice_words([(act.count, act.sides)] if act.count else [], act.explode, act.bonus))
        facts += names_of(terms.DAMAGE_TYPES, act.types & terms.ELEMENTS) + names_of(terms.PROPERTIES, act.properties)
    facts.append(f"hits on {act.difficulty}+, Crit on {act.crit_on}" if act.difficulty else "")
    facts.append(titled(terms.SAVES, act.save, " or ") + (" for half" if act.half_on_pass else ""))
    facts.append(f"Recharge Cd{act.recharge}" if act.recharge else f"{act.uses} use(s)" if act.uses else "")
    facts += [f"needs {need.text}" for need in act.needs]
    return "; ".join([", ".join(fact for fact in facts if fact), *map(_trait, act.riders)])


def _trait(trait: Trait) -> str:
    provisos = "".join(f", if {proviso.text}" for proviso in trait.provisos)
    save = f"{titled(terms.SAVES, trait.save, ' or ')} or " if trait.save else ""
    effects = " and ".join(effect.words() for effect in trait.effects)
    return f"{names_of(terms.TRIGGERS, trait.when)[0]}{provisos}: {save}{effects}"
