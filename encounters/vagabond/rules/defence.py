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
from encounters.vagabond.rules.attack_roll import ATTACKER_CHECKS, LANDS, SAVE_NEGATES, TARGET_DEFENDS, Clash
from encounters.vagabond.rules.checks import CRIT, EVEN, FAIL_BY_10, FAVORED, PASS
from encounters.vagabond.rules.statuses import remove_mark
from encounters.vagabond.state import Being, Fight
from encounters.vagabond.traits.trait import WHEN_USED, Mark, Trait, is_party

# Letting traits change the terms of a roll.


def adjust_for(fight: Fight, clash: Clash, party: Being, trigger: i64) -> None:
    """Apply one party's own traits, and then those of any onlooker, which act as if they were the party's."""
    if party.triggers & trigger:
        _adjust(fight, clash, party, party, clash.other_than(party), trigger)
    if fight.watched & trigger:
        for watcher in fight.beings:
            if watcher.triggers & trigger << WATCHING and not watcher.out:
                _adjust(fight, clash, watcher, party, party, trigger << WATCHING)


def _adjust(fight: Fight, clash: Clash, owner: Being, party: Being, other: Being, trigger: i64) -> None:
    for trait in owner.sheet.traits:
        if trait.when & trigger:
            _try(fight, clash, trait, None, owner, party, other)
    for mark in owner.marks:
        for trait in mark.lasting.traits:
            if trait.when & trigger:
                _try(fight, clash, trait, mark, owner, party, other)


def _try(fight: Fight, clash: Clash, trait: Trait, mark: Mark | None, owner: Being, party: Being, other: Being) -> None:
    if (trait.of and not is_party(trait.of, owner, party)) or not trait.applies(fight, owner, other, clash.occasion):
        return
    for effect in trait.effects:
        effect.adjust(clash, party, trait.cause)
    if trait.limit or (mark is not None and mark.lasting.endings & WHEN_USED):
        clash.used = [*(clash.used or []), (owner, trait, mark)]


# Block, Dodge and the three Saves. Enemy attacks land unless the Hero's roll says otherwise.


def take_best_save(fight: Fight, clash: Clash, hero: Being, saves: i64) -> None:
    """The Hero takes the likeliest of the Saves on offer. An Incapacitated one fails all but Will."""
    if hero.has(INCAPACITATED):
        saves &= WILL
    if not saves:
        clash.mode = LANDS
        clash.note("Incapacitated", "no defence")
        return
    clash.occasion.is_defence = clash.mode == TARGET_DEFENDS
    adjust_for(fight, clash, clash.occasion.actor, FORCING)
    if saves & (saves - 1):
        notes, used = clash.notes, clash.used
        clash.notes = clash.used = None
        clash.base.load(clash.attempt)
        best: i64 = 0
        likeliest = -1.0
        for save in range(i64(ENDURE), i64(WILL + 1)):
            if saves & save and not save & (save - 1):
                _weigh_save(fight, clash, hero, save)
                chance = clash.attempt.check().passes
                if chance > likeliest:
                    best, likeliest = save, chance
                clash.attempt.load(clash.base)
        clash.notes, clash.used, saves = notes, used, best
    _weigh_save(fight, clash, hero, saves)


def _weigh_save(fight: Fight, clash: Clash, hero: Being, save: i64) -> None:
    sheet, act, attacker = hero.sheet, clash.occasion.act, clash.occasion.actor
    clash.attempt.save = clash.occasion.save = save
    clash.attempt.difficulty += sheet.endure if save == ENDURE else sheet.reflex if save == REFLEX else sheet.will
    if clash.mode == TARGET_DEFENDS and act is not None:
        if save == ENDURE and act.kind == RANGED and not sheet.shield_grips & hero.grip:
            clash.tilt(attacker, "Blocking a ranged attack with no Shield")
        if save == REFLEX and hero.knacks & HEAVY_ARMOR:
            clash.tilt(attacker, "Heavy Armor")
        if save == REFLEX and hero.has(PRONE) and not clash.target_exposed:
            clash.tilt(attacker, "Prone")
    adjust_for(fight, clash, hero, SAVING)


def weigh_confusion(clash: Clash) -> None:
    """A Confused Being's rolls are Hindered, and Saves against its Actions are Favored."""
    actor, target = clash.occasion.actor, clash.occasion.target
    if actor.has(CONFUSED) and actor is not target:
        clash.tilt(target, "Confused attacker")
    if target.has(CONFUSED) and clash.roller() is target:
        clash.attempt.hinders += 1
        clash.note("Confused", "Hinder")


def weigh_plain_save(fight: Fight, clash: Clash, source: Being, hero: Being, saves: i64, bonus: i64) -> None:
    """A Save against a rider or a trait, which is no attack. The caller says what it is against."""
    occasion = clash.occasion
    occasion.actor, occasion.target, occasion.act, occasion.place = source, hero, None, source.at
    clash.mode = SAVE_NEGATES
    clash.attempt.reset(-bonus, 20)
    weigh_confusion(clash)
    take_best_save(fight, clash, hero, saves)


# Really making a d20 roll: Luck, Studied dice, and spending the traits that changed it.

_GRAVE: Final = INCAPACITATED | PARALYZED | UNCONSCIOUS | RESTRAINED | CHARMED
_LONG_SHOT: Final = 0.3
_LUCK_IN_HAND: Final = 2
"""A canny Hero keeps this much Luck for defence."""


def roll_name(clash: Clash) -> str:
    if clash.mode == TARGET_DEFENDS:
        return "Block" if clash.attempt.save == ENDURE else "Dodge"
    if clash.mode > TARGET_DEFENDS:
        return titled(SAVES, clash.attempt.save)
    act = clash.occasion.act
    return "Check" if act is None else "Cast" if act.kind == CAST else "Attack" if act.is_attack() else act.name


def buys_favor(fight: Fight, clash: Clash) -> i64:
    """Before a Hero's attack: 1 if a Studied die buys Favor, and 2 if Luck does, where Favor adds damage."""
    hero = clash.occasion.actor
    if clash.mode != ATTACKER_CHECKS or not fight.is_canny(hero) or clash.attempt.edge() == FAVORED:
        return 0
    if hero.studied and fight.dice.choose(hero, "Spend a Studied die for Favor", True):
        hero.studied -= 1
        return 1
    pays = hero.triggers & DAMAGING != 0 and clash.attempt.edge() == EVEN and hero.luck >= _LUCK_IN_HAND
    if hero.luck and fight.dice.choose(hero, "Spend Luck for Favor", pays and hero.swings == 0):
        _spend_luck(fight, hero)
        return 2
    return 0


def roll_check(fight: Fight, clash: Clash) -> i64:
    """The grade. A Hero who fails may spend Luck to roll again."""
    used = clash.used
    if used is not None:
        clash.used = None
        for owner, trait, mark in used:
            trait.spend(fight, owner)
            if mark is not None:
                remove_mark(fight, owner, mark)
    grade = clash.test(fight.dice)
    if clash.mode < ATTACKER_CHECKS:
        return grade
    hero = clash.roller()
    if grade < PASS and hero.luck and fight.is_canny(hero):
        if fight.dice.choose(hero, "Spend Luck to roll again", _is_worth_luck(clash, hero)):
            _spend_luck(fight, hero)
            grade = clash.test(fight.dice)
    if fight.sink is not None:
        fight.sink.append(Tested(hero.index, roll_name(clash), grade >= PASS, grade == CRIT))
    return grade


def _is_worth_luck(clash: Clash, hero: Being) -> bool:
    """The standing answer: reroll to escape a grave Status or a heavy blow, or to attack with Luck to spare."""
    if clash.attempt.check().passes < _LONG_SHOT:
        return False
    if clash.mode == ATTACKER_CHECKS:
        act = clash.occasion.act
        return hero.luck > _LUCK_IN_HAND or (act is not None and act.mana > 1)
    if clash.occasion.against & _GRAVE:
        return True
    if not clash.connects(FAIL_BY_10):
        return False
    blow = clash.net(i64(int(clash.damage_roll(FAIL_BY_10).mean + 0.5)), FAIL_BY_10)
    return blow * (hero.luck + 1) >= hero.hp


def _spend_luck(fight: Fight, hero: Being) -> None:
    hero.luck -= 1
    if fight.sink is not None:
        fight.sink.append(Triggered(hero.index, "Luck"))


def roll_save(fight: Fight, source: Being, hero: Being, saves: i64, bonus: i64, against: i64, escape: bool) -> i64:
    """The grade. Enemies make no Saves."""
    if not hero.sheet.rolls_dice:
        return FAIL_BY_10
    clash = Clash(hero)
    clash.occasion.against, clash.occasion.is_escape = against, escape
    weigh_plain_save(fight, clash, source, hero, saves, bonus)
    return roll_check(fight, clash)


def passes_check(fight: Fight, hero: Being, difficulty: i64, favors: i64) -> bool:
    return grade_check(fight, hero, difficulty, favors) >= PASS


def grade_check(fight: Fight, hero: Being, difficulty: i64, favors: i64) -> i64:
    """A plain Skill Check."""
    clash = Clash(hero)
    clash.mode = ATTACKER_CHECKS
    clash.attempt.reset(difficulty, 20)
    clash.attempt.favors = favors
    weigh_confusion(clash)
    return roll_check(fight, clash)
