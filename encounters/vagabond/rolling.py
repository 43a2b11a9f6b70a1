"""Really making a d20 roll: Luck, Studied dice, and spending the traits that changed it."""

from typing import Final

from mypy_extensions import i64

from encounters.core.events import Tested, Triggered
from encounters.vagabond.checks import CRIT, EVEN, FAIL_BY_10, FAVORED, PASS
from encounters.vagabond.clash import ATTACKER_CHECKS, TARGET_DEFENDS, Clash
from encounters.vagabond.defence import weigh_confusion, weigh_plain_save
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.statuses import remove_mark
from encounters.vagabond.terms import (
    CAST,
    CHARMED,
    DAMAGING,
    ENDURE,
    INCAPACITATED,
    PARALYZED,
    RESTRAINED,
    SAVES,
    UNCONSCIOUS,
    titled,
)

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
