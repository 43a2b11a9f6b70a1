"""The words for provisos and effects, such as `other size-at-most medium` or `damage 2d6 fire`.

To add one, write its class in the engine and give it a row here and in docs/traits.md.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from encounters.files.fields import fold, offer, parse_dice, quote
from encounters.vagabond import (
    afflictions,
    circumstances,
    deeds,
    effects,
    heroic,
    magical,
    modifiers,
    monstrous,
    provisos,
    standing,
    terms,
)
from encounters.vagabond.clash import EXTRA_SIDES
from encounters.vagabond.terms import ALWAYS, CAST, ENDURE, EVENTS, MELEE, RANGED, REFLEX, ROLLS
from encounters.vagabond.traits import OTHER, PARTIES, TARGET, Effect, Proviso

Reader = Callable[[str], tuple[Any, ...]]
"""From the words after a phrase's first to its class's arguments."""

EXPLODING_FACES = ("top", "second", "1", "2")
_MOST = 1000


def _index(names: tuple[str, ...], text: str) -> int:
    for index, name in enumerate(names):
        if fold(name) == fold(text):
            return index
    raise ValueError(f"{quote(text)} is not known here{offer(text, names)}")


def _mask(names: tuple[str, ...], text: str) -> int:
    return sum({1 << _index(names, part) for part in text.split("/")})


def _any_of(names: tuple[str, ...], optional: bool = False) -> Reader:
    """Several are joined with a slash."""
    return lambda text: (_mask(names, text) if text or not optional else 0,)


def _just(*values: int) -> Reader:
    def read(text: str) -> tuple[int, ...]:
        if text:
            raise ValueError(f"{quote(text)} is not expected here")
        return values

    return read


def _number(least: int = 0, most: int = _MOST, default: int | None = None) -> Reader:
    def read(text: str) -> tuple[int]:
        if not text and default is not None:
            return (default,)
        if not re.fullmatch(r"[+-]?[0-9]{1,6}", text) or not least <= int(text) <= most:
            raise ValueError(f"a whole number from {least} to {most} is needed, not {quote(text)}")
        return (int(text),)

    return read


def _die(text: str) -> tuple[int]:
    match = re.fullmatch(r"([+-]?)1?d(4|6|8|10|12|20)", text)
    if match is None:
        raise ValueError(f"one die from d4 to d20 is needed, not {quote(text)}")
    return (int(match[1] + match[2]),)


def _extra_dice(text: str) -> tuple[int, int]:
    dice = parse_dice(text)
    if dice.sides not in EXTRA_SIDES or dice.bonus or dice.count > 15:
        raise ValueError(f"up to 15 plain dice from d4 to d20 are needed, not {quote(text)}")
    return dice.count, dice.sides


def _rolled(text: str) -> tuple[int, ...]:
    """Dice, and then perhaps a damage type."""
    roll, _, types = re.sub(r" ?([+-]) ?(?=[0-9])", r"\1", text).partition(" ")
    dice = parse_dice(roll)
    return dice.count, dice.sides, dice.bonus, int(dice.explodes), _mask(terms.DAMAGE_TYPES, types) if types else 0


def _name(text: str) -> tuple[int, str]:
    if not text:
        raise ValueError("a name is needed")
    return 0, text


def _count_and_name(text: str) -> tuple[int, str]:
    count, _, name = text.partition(" ")
    return _number()(count)[0], _name(name)[1]


_NOTHING = _just()
_COUNT = _number()
_SIGNED = _number(-_MOST)
_SMALL = _number(-20, 20)
_STATUS = _any_of(terms.STATUSES)
_KNACK = _any_of(terms.KNACKS)
_TYPE = _any_of(terms.DAMAGE_TYPES)

PROVISOS: dict[str, tuple[Callable[..., Proviso], Reader]] = {
    "is": (provisos.HasStatus, _STATUS),
    "has": (provisos.HasKnack, _KNACK),
    "kind": (provisos.IsKind, _any_of(terms.KINDS)),
    "same-kind": (provisos.SameKind, _NOTHING),
    "is-self": (provisos.IsSelf, _NOTHING),
    "enemy": (provisos.IsEnemy, _NOTHING),
    "hero": (provisos.IsHero, _NOTHING),
    "size-at-most": (provisos.SizeAtMost, lambda text: (_index(terms.SIZES, text),)),
    "smaller": (provisos.Smaller, _NOTHING),
    "larger": (provisos.Larger, _NOTHING),
    "level-at-most": (provisos.LevelAtMost, _COUNT),
    "armor-at-most": (provisos.ArmorAtMost, _COUNT),
    "wounded": (provisos.Wounded, _NOTHING),
    "bloodied": (provisos.Bloodied, _NOTHING),
    "hp-at-most": (provisos.HpAtMost, _COUNT),
    "fatigue": (provisos.FatigueAtLeast, _COUNT),
    "luck": (provisos.HasLuck, _COUNT),
    "mana": (provisos.HasMana, _COUNT),
    "studied": (provisos.HasStudied, _NOTHING),
    "marked": (provisos.Marked, _name),
    "marked-by-other": (provisos.MarkedByOther, _name),
    "held-by-other": (provisos.HeldByOther, _NOTHING),
    "holding": (provisos.Holding, _NOTHING),
    "holding-another": (provisos.HoldingAnother, _NOTHING),
    "can-escape": (provisos.CanEscape, _NOTHING),
    "can-move": (provisos.CanMove, _NOTHING),
    "moved": (provisos.Moved, _COUNT),
    "has-acted": (provisos.HasActed, _NOTHING),
    "first-attack": (provisos.FirstAttack, _NOTHING),
    "hits": (provisos.Hits, _COUNT),
    "wields": (provisos.Wields, _number(0, 30)),
    "within": (provisos.Within, _COUNT),
    "in-reach": (heroic.InReach, _any_of(terms.PROPERTIES, optional=True)),
    "nearest": (heroic.Nearest, _NOTHING),
    "dual-wielding": (heroic.DualWielding, _NOTHING),
    "bound-by-other": (heroic.BoundByOther, _NOTHING),
    "hardier": (heroic.Hardier, _NOTHING),
    "sees": (provisos.Sees, _NOTHING),
    "leaving": (provisos.Leaving, _NOTHING),
    "ally-beside-other": (provisos.AllyBesideOther, _NOTHING),
    "enemies-close": (provisos.EnemiesClose, _COUNT),
    "in-sunlight": (provisos.InSunlight, _NOTHING),
    "in-darkness": (provisos.InDarkness, _NOTHING),
    "in-water": (provisos.InWater, _NOTHING),
    "flying": (provisos.Flying, _NOTHING),
    "round-at-most": (provisos.RoundAtMost, _COUNT),
    "fleeing": (provisos.Fleeing, _NOTHING),
    "corpse-about": (provisos.CorpseAbout, _NOTHING),
    "parts-lost": (monstrous.PartsLost, _SIGNED),
    "can-pay": (magical.CanPay, _COUNT),
    "immune-to": (magical.ImmuneTo, _TYPE),
    "foe-fears": (magical.FoeFears, _TYPE),
    "needs-sound": (magical.NeedsSound, _NOTHING),
    "own-turn": (magical.OwnTurn, _NOTHING),
    "near-target": (magical.NearTarget, _COUNT),
    "can-bind": (magical.CanBind, _COUNT),
    "total-level-at-most": (magical.TotalLevelAtMost, _count_and_name),
    "melee": (circumstances.OfKind, _just(1 << MELEE)),
    "ranged": (circumstances.OfKind, _just(1 << RANGED)),
    "attack": (circumstances.OfKind, _just(1 << MELEE | 1 << RANGED)),
    "cast": (circumstances.OfKind, _just(1 << CAST)),
    "action": (circumstances.ActionNamed, _name),
    "with": (circumstances.WithProperty, _any_of(terms.PROPERTIES)),
    "area": (circumstances.IsArea, _NOTHING),
    "healing": (circumstances.IsHealing, _NOTHING),
    "type": (circumstances.DamageOfType, _TYPE),
    "weak-to-it": (circumstances.WeakToIt, _NOTHING),
    "amount": (circumstances.AmountAtLeast, _COUNT),
    "crit": (circumstances.Crit, _NOTHING),
    "passed": (circumstances.PassedBy, _just(0)),
    "passed-by-8": (circumstances.PassedBy, _just(8)),
    "passed-by-10": (circumstances.PassedBy, _just(10)),
    "failed": (circumstances.FailedBy, _just(0)),
    "failed-by-5": (circumstances.FailedBy, _just(5)),
    "failed-by-10": (circumstances.FailedBy, _just(10)),
    "favored": (circumstances.Favored, _NOTHING),
    "save": (circumstances.WithSave, _any_of(terms.SAVES)),
    "block": (circumstances.Defending, _just(ENDURE)),
    "dodge": (circumstances.Defending, _just(REFLEX)),
    "defence": (circumstances.Defending, _just(ENDURE | REFLEX)),
    "against": (circumstances.Against, _STATUS),
    "escaping": (circumstances.Escaping, _NOTHING),
    "landed": (circumstances.Landed, _NOTHING),
}


class Verb(NamedTuple):
    make: Callable[..., Effect]
    read: Reader
    when: int


EFFECTS: dict[str, Verb] = {
    "have": Verb(standing.Have, _STATUS, ALWAYS),
    "knack": Verb(standing.Knack, _KNACK, ALWAYS),
    "lack": Verb(standing.Lack, _KNACK, ALWAYS),
    "shrug": Verb(standing.Shrug, _STATUS, ALWAYS),
    "speed": Verb(standing.Speed, _SIGNED, ALWAYS),
    "speed-at-most": Verb(standing.SpeedAtMost, _COUNT, ALWAYS),
    "attacks": Verb(standing.Attacks, _number(1, 8), ALWAYS),
    "favor": Verb(modifiers.Favor, _NOTHING, ROLLS),
    "hinder": Verb(modifiers.Hinder, _NOTHING, ROLLS),
    "expose": Verb(modifiers.Expose, _NOTHING, terms.ATTACKING | terms.TARGETED),
    "exposed": Verb(modifiers.Exposed, _NOTHING, terms.ATTACKING | terms.TARGETED),
    "unflanked": Verb(modifiers.Unflanked, _NOTHING, terms.ATTACKING | terms.TARGETED),
    "bar-favor": Verb(modifiers.BarFavor, _NOTHING, ROLLS),
    "bar-hinder": Verb(modifiers.BarHinder, _NOTHING, ROLLS),
    "crit-sooner": Verb(modifiers.CritSooner, _number(1, 19), ROLLS),
    "crit-floor": Verb(heroic.CritFloor, _number(1, 20), ROLLS),
    "best-of": Verb(modifiers.BestOf, _number(2, 3), ROLLS),
    "check-bonus": Verb(modifiers.CheckBonus, _SMALL, ROLLS),
    "check-die": Verb(modifiers.CheckDie, _die, ROLLS),
    "drops": Verb(modifiers.Drops, _number(1, 7), ROLLS),
    "unavoidable": Verb(modifiers.Unavoidable, _NOTHING, terms.ATTACKING),
    "extra": Verb(modifiers.ExtraDice, _extra_dice, ROLLS),
    "extra-die": Verb(modifiers.ExtraDie, _number(1, 20, 1), ROLLS),
    "bonus": Verb(modifiers.Bonus, _number(-100, 100), ROLLS),
    "per-die": Verb(modifiers.PerDie, _SMALL, ROLLS),
    "die-step": Verb(modifiers.DieStep, _SMALL, ROLLS),
    "die-at-least": Verb(modifiers.DieAtLeast, lambda text: (abs(_die(text)[0]),), ROLLS),
    "explode": Verb(modifiers.Explode, _any_of(EXPLODING_FACES), ROLLS),
    "crit-dice": Verb(modifiers.CritDice, _number(1, 10), ROLLS),
    "crit-explode": Verb(modifiers.CritExplode, _NOTHING, ROLLS),
    "pierce": Verb(modifiers.Pierce, _number(default=_MOST), ROLLS),
    "armor": Verb(modifiers.Armor, _SIGNED, ROLLS),
    "halve": Verb(modifiers.Halve, _NOTHING, ROLLS),
    "double": Verb(modifiers.Double, _NOTHING, ROLLS),
    "immune": Verb(modifiers.Immune, _NOTHING, ROLLS),
    "ignore-immunity": Verb(modifiers.IgnoreImmunity, _NOTHING, ROLLS),
    "weak": Verb(modifiers.Weak, _NOTHING, ROLLS),
    "add-type": Verb(modifiers.AddTypes, _TYPE, ROLLS),
    "damage": Verb(effects.Damage, _rolled, EVENTS),
    "heal": Verb(effects.Heal, _rolled, EVENTS),
    "drain": Verb(effects.Drain, _NOTHING, EVENTS),
    "wither": Verb(monstrous.Wither, _NOTHING, EVENTS),
    "called-shot": Verb(monstrous.CalledShot, _COUNT, EVENTS),
    "sever": Verb(monstrous.Sever, _NOTHING, EVENTS),
    "regrow": Verb(monstrous.Regrow, _number(1, 10), EVENTS),
    "harvest": Verb(effects.Harvest, _NOTHING, EVENTS),
    "reduce": Verb(effects.Reduce, _rolled, EVENTS),
    "halve-harm": Verb(effects.HalveHarm, _NOTHING, terms.HARM),
    "mirror": Verb(effects.Mirror, _NOTHING, EVENTS),
    "reflect": Verb(heroic.Reflect, _NOTHING, EVENTS),
    "negate": Verb(effects.Negate, _NOTHING, EVENTS),
    "fatigue": Verb(effects.Fatigue, _SMALL, EVENTS),
    "die": Verb(effects.Die, _NOTHING, EVENTS),
    "luck": Verb(effects.Luck, _SMALL, EVENTS),
    "mana": Verb(effects.Mana, _SIGNED, EVENTS),
    "studied": Verb(effects.Studied, _SMALL, EVENTS),
    "check": Verb(effects.Check, _number(-10, 30), EVENTS),
    "under-luck": Verb(effects.UnderLuck, lambda text: (abs(_die(text)[0]),), EVENTS),
    "check-morale": Verb(effects.CheckMorale, _NOTHING, EVENTS),
    "prone": Verb(deeds.KnockProne, _NOTHING, EVENTS),
    "push": Verb(deeds.Push, _COUNT, EVENTS),
    "pull": Verb(deeds.Pull, _NOTHING, EVENTS),
    "drop": Verb(deeds.Drop, _COUNT, EVENTS),
    "lure": Verb(deeds.Lure, _NOTHING, terms.TURN_START),
    "attack": Verb(deeds.Attack, _any_of(terms.PROPERTIES, optional=True), EVENTS),
    "turn-coat": Verb(deeds.TurnCoat, _NOTHING, EVENTS),
    "extra-action": Verb(deeds.ExtraAction, _NOTHING, EVENTS),
    "lose-action": Verb(deeds.LoseAction, _NOTHING, EVENTS),
    "gain-speed": Verb(deeds.GainSpeed, _SIGNED, EVENTS),
    "wield": Verb(deeds.Wield, _number(0, 30), EVENTS),
    "escape": Verb(deeds.Escape, _NOTHING, EVENTS),
    "revive": Verb(deeds.Revive, _number(1, default=1), EVENTS),
    "summon": Verb(deeds.Summon, _name, EVENTS),
    "split": Verb(monstrous.Split, _name, EVENTS),
    "dismiss": Verb(deeds.Dismiss, _NOTHING, EVENTS),
    "cure": Verb(afflictions.Cure, _STATUS, EVENTS),
    "end": Verb(afflictions.End, _name, EVENTS),
    "spend": Verb(magical.Spend, _COUNT, EVENTS),
    "recall": Verb(magical.Recall, _name, EVENTS),
    "tether": Verb(magical.Tether, _name, EVENTS),
    "ward-off": Verb(magical.WardOff, _name, terms.HARM),
    "dispel": Verb(afflictions.Dispel, _NOTHING, EVENTS),
}


def _arguments(words: list[str], read: Reader) -> tuple[Any, ...]:
    try:
        return read(" ".join(words[1:]))
    except ValueError as error:
        raise ValueError(f"after {quote(words[0])}: {error}") from None


def read_proviso(text: str) -> Proviso:
    """`[not] [other|actor|target] WORD [VALUE]`. Raises ValueError with the cause."""
    whole = text.lower().split()
    negated = whole[:1] == ["not"]
    words = whole[negated:] or [""]
    subject = PARTIES.index(words.pop(0)) if len(words) > 1 and words[0] in PARTIES[: TARGET + 1] else 0
    make, read = PROVISOS[tuple(PROVISOS)[_index(tuple(PROVISOS), words[0])]]
    proviso = make(*_arguments(words, read))
    proviso.negated, proviso.subject, proviso.text = negated, subject, " ".join(whole)
    return proviso


def is_about_the_user(proviso: Proviso) -> bool:
    """Whether it can be settled before a target is chosen."""
    own = (provisos.HasStatus, provisos.Marked, provisos.Holding, provisos.CanEscape, provisos.Fleeing, provisos.Wields)
    stores = (provisos.HasLuck, provisos.HasMana, provisos.HasStudied, provisos.Wounded, provisos.Bloodied)
    others = (provisos.RoundAtMost, provisos.CorpseAbout, monstrous.PartsLost)
    return proviso.subject < OTHER and isinstance(proviso, (*own, *stores, *others))


def read_effect(text: str, when: int) -> Effect:
    """`[self] WORD [VALUE]`, for a trait with the triggers `when`. Raises ValueError with the cause."""
    whole = text.lower().split()
    on_self = whole[:1] == ["self"]
    words = whole[on_self:] or [""]
    verb = EFFECTS[tuple(EFFECTS)[_index(tuple(EFFECTS), words[0])]]
    if when & ~verb.when:
        fits = ", ".join(terms.names_of(terms.TRIGGERS, verb.when)[:7])
        raise ValueError(f"{quote(text)} cannot happen at that time. It goes with: {fits}")
    effect = verb.make(*_arguments(words, verb.read))
    effect.on_self, effect.text = on_self, " ".join(whole).replace("-", " ", "-" in words[0])
    return effect
