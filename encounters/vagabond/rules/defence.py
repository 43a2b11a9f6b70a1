"""Block, Dodge, the three Saves, and spending Luck and traits on a d20 roll."""

from typing import Final

from mypy_extensions import i64

from encounters.core.events import Tested, Triggered
from encounters.vagabond.constants import (
    CAST,
    CHARMED,
    CONFUSED,
    DAMAGING,
    ENDURE,
    FORCING,
    HEAVY_ARMOR,
    INCAPACITATED,
    PARALYZED,
    PRONE,
    RANGED,
    REFLEX,
    RESTRAINED,
    SAVES,
    SAVING,
    UNCONSCIOUS,
    WATCHING,
    WILL,
    titled,
)
from encounters.vagabond.rules.attack_roll import ATTACKER_CHECKS, LANDS, SAVE_NEGATES, TARGET_DEFENDS, AttackRoll
from encounters.vagabond.rules.checks import CRIT, EVEN, FAIL_BY_10, FAVORED, PASS
from encounters.vagabond.rules.statuses import remove_mark
from encounters.vagabond.state import Being, VagabondState
from encounters.vagabond.traits.trait import WHEN_USED, EffectMark, Trait, is_party

# Letting traits change the terms of a roll.


def adjust_for(fight: VagabondState, attack: AttackRoll, party: Being, trigger: i64) -> None:
    """Apply one party's own traits, and then those of any onlooker, which act as if they were the party's."""
    if party.triggers & trigger:
        _adjust(fight, attack, party, party, attack.other_than(party), trigger)
    if fight.watched & trigger:
        for watcher in fight.beings:
            if watcher.triggers & trigger << WATCHING and not watcher.out:
                _adjust(fight, attack, watcher, party, party, trigger << WATCHING)


def _adjust(fight: VagabondState, attack: AttackRoll, owner: Being, party: Being, other: Being, trigger: i64) -> None:
    for trait in owner.sheet.traits:
        if trait.when & trigger:
            _try(fight, attack, trait, None, owner, party, other)
    for mark in owner.marks:
        for trait in mark.lasting.traits:
            if trait.when & trigger:
                _try(fight, attack, trait, mark, owner, party, other)


def _try(
    fight: VagabondState,
    attack: AttackRoll,
    trait: Trait,
    mark: EffectMark | None,
    owner: Being,
    party: Being,
    other: Being,
) -> None:
    if (trait.of and not is_party(trait.of, owner, party)) or not trait.applies(fight, owner, other, attack.situation):
        return
    for effect in trait.effects:
        effect.adjust(attack, party, trait.cause)
    if trait.limit or (mark is not None and mark.lasting.endings & WHEN_USED):
        attack.used = [*(attack.used or []), (owner, trait, mark)]


# Block, Dodge and the three Saves. Enemy attacks land unless the Hero's roll says otherwise.


def take_best_save(fight: VagabondState, attack: AttackRoll, hero: Being, saves: i64) -> None:
    """The Hero takes the likeliest of the Saves on offer. An Incapacitated one fails all but Will."""
    if hero.has(INCAPACITATED):
        saves &= WILL
    if not saves:
        attack.mode = LANDS
        attack.note("Incapacitated", "no defence")
        return
    attack.situation.is_defence = attack.mode == TARGET_DEFENDS
    adjust_for(fight, attack, attack.situation.actor, FORCING)
    if saves & (saves - 1):
        notes, used = attack.notes, attack.used
        attack.notes = attack.used = None
        attack.base.load(attack.terms)
        best: i64 = 0
        likeliest = -1.0
        for save in range(i64(ENDURE), i64(WILL + 1)):
            if saves & save and not save & (save - 1):
                _set_save(fight, attack, hero, save)
                chance = attack.terms.check().passes
                if chance > likeliest:
                    best, likeliest = save, chance
                attack.terms.load(attack.base)
        attack.notes, attack.used, saves = notes, used, best
    _set_save(fight, attack, hero, saves)


def _set_save(fight: VagabondState, attack: AttackRoll, hero: Being, save: i64) -> None:
    sheet, action, attacker = hero.sheet, attack.situation.action, attack.situation.actor
    attack.terms.save = attack.situation.save = save
    attack.terms.difficulty += sheet.endure if save == ENDURE else sheet.reflex if save == REFLEX else sheet.will
    if attack.mode == TARGET_DEFENDS and action is not None:
        if save == ENDURE and action.kind == RANGED and not sheet.shield_grips & hero.grip:
            attack.give_edge(attacker, "Blocking a ranged attack with no Shield")
        if save == REFLEX and hero.knacks & HEAVY_ARMOR:
            attack.give_edge(attacker, "Heavy Armor")
        if save == REFLEX and hero.has(PRONE) and not attack.target_exposed:
            attack.give_edge(attacker, "Prone")
    adjust_for(fight, attack, hero, SAVING)


def apply_confusion(attack: AttackRoll) -> None:
    """A Confused Being's rolls are Hindered, and Saves against its Actions are Favored."""
    actor, target = attack.situation.actor, attack.situation.target
    if actor.has(CONFUSED) and actor is not target:
        attack.give_edge(target, "Confused attacker")
    if target.has(CONFUSED) and attack.roller() is target:
        attack.terms.hinders += 1
        attack.note("Confused", "Hinder")


def set_plain_save(
    fight: VagabondState, attack: AttackRoll, source: Being, hero: Being, saves: i64, bonus: i64
) -> None:
    """A Save against a rider or a trait, which is no attack. The caller says what it is against."""
    situation = attack.situation
    situation.actor, situation.target, situation.action, situation.place = source, hero, None, source.at
    attack.mode = SAVE_NEGATES
    attack.terms.reset(-bonus, 20)
    apply_confusion(attack)
    take_best_save(fight, attack, hero, saves)


# Really making a d20 roll: Luck, Studied dice, and spending the traits that changed it.

_GRAVE: Final = INCAPACITATED | PARALYZED | UNCONSCIOUS | RESTRAINED | CHARMED
_LONG_SHOT: Final = 0.3
_LUCK_IN_HAND: Final = 2
"""A canny Hero keeps this much Luck for defence."""


def roll_name(attack: AttackRoll) -> str:
    if attack.mode == TARGET_DEFENDS:
        return "Block" if attack.terms.save == ENDURE else "Dodge"
    if attack.mode > TARGET_DEFENDS:
        return titled(SAVES, attack.terms.save)
    action = attack.situation.action
    return (
        "Check"
        if action is None
        else "Cast"
        if action.kind == CAST
        else "Attack"
        if action.is_attack()
        else action.name
    )


def buys_favor(fight: VagabondState, attack: AttackRoll) -> i64:
    """Before a Hero's attack: 1 if a Studied die buys Favor, and 2 if Luck does, where Favor adds damage."""
    hero = attack.situation.actor
    if attack.mode != ATTACKER_CHECKS or not fight.spends_resources(hero) or attack.terms.edge() == FAVORED:
        return 0
    if hero.studied and fight.dice.choose(hero, "Spend a Studied die for Favor", True):
        hero.studied -= 1
        return 1
    pays = hero.triggers & DAMAGING != 0 and attack.terms.edge() == EVEN and hero.luck >= _LUCK_IN_HAND
    if hero.luck and fight.dice.choose(hero, "Spend Luck for Favor", pays and hero.swings == 0):
        _spend_luck(fight, hero)
        return 2
    return 0


def roll_check(fight: VagabondState, attack: AttackRoll) -> i64:
    """The grade. A Hero who fails may spend Luck to roll again."""
    used = attack.used
    if used is not None:
        attack.used = None
        for owner, trait, mark in used:
            trait.spend(fight, owner)
            if mark is not None:
                remove_mark(fight, owner, mark)
    grade = attack.test(fight.dice)
    if attack.mode < ATTACKER_CHECKS:
        return grade
    hero = attack.roller()
    if grade < PASS and hero.luck and fight.spends_resources(hero):
        if fight.dice.choose(hero, "Spend Luck to roll again", _is_worth_luck(attack, hero)):
            _spend_luck(fight, hero)
            grade = attack.test(fight.dice)
    if fight.sink is not None:
        fight.sink.append(Tested(hero.index, roll_name(attack), grade >= PASS, grade == CRIT))
    return grade


def _is_worth_luck(attack: AttackRoll, hero: Being) -> bool:
    """The standing answer: reroll to escape a grave Status or a heavy blow, or to attack with Luck to spare."""
    if attack.terms.check().passes < _LONG_SHOT:
        return False
    if attack.mode == ATTACKER_CHECKS:
        action = attack.situation.action
        return hero.luck > _LUCK_IN_HAND or (action is not None and action.mana > 1)
    if attack.situation.against & _GRAVE:
        return True
    if not attack.connects(FAIL_BY_10):
        return False
    blow = attack.net(i64(int(attack.damage_roll(FAIL_BY_10).mean + 0.5)), FAIL_BY_10)
    return blow * (hero.luck + 1) >= hero.hp


def _spend_luck(fight: VagabondState, hero: Being) -> None:
    hero.luck -= 1
    if fight.sink is not None:
        fight.sink.append(Triggered(hero.index, "Luck"))


def roll_save(
    fight: VagabondState, source: Being, hero: Being, saves: i64, bonus: i64, against: i64, escape: bool
) -> i64:
    """The grade. Enemies make no Saves."""
    if not hero.sheet.rolls_dice:
        return FAIL_BY_10
    attack = AttackRoll(hero)
    attack.situation.against, attack.situation.is_escape = against, escape
    set_plain_save(fight, attack, source, hero, saves, bonus)
    return roll_check(fight, attack)


def passes_check(fight: VagabondState, hero: Being, difficulty: i64, favors: i64) -> bool:
    return grade_check(fight, hero, difficulty, favors) >= PASS


def grade_check(fight: VagabondState, hero: Being, difficulty: i64, favors: i64) -> i64:
    """A plain Skill Check."""
    attack = AttackRoll(hero)
    attack.mode = ATTACKER_CHECKS
    attack.terms.reset(difficulty, 20)
    attack.terms.favors = favors
    apply_confusion(attack)
    return roll_check(fight, attack)
