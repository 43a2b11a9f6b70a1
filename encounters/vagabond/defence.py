"""Block, Dodge and the three Saves. Enemy attacks land unless the Hero's roll says otherwise."""

from mypy_extensions import i64

from encounters.core.events import Tested
from encounters.vagabond.checks import CRIT, FAIL_BY_10, PASS
from encounters.vagabond.clash import LANDS, SAVE_NEGATES, TARGET_DEFENDS, Clash
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import (
    CONFUSED,
    ENDURE,
    HEAVY_ARMOR,
    INCAPACITATED,
    PRONE,
    RANGED,
    REFLEX,
    SAVES,
    SAVING,
    WILL,
    titled,
)


def adjust_for(fight: Fight, clash: Clash, owner: Being, trigger: i64) -> None:
    """Let one party's traits change the terms."""
    if not owner.triggers & trigger:
        return
    other = clash.other_than(owner)
    for trait in owner.sheet.traits:
        if trait.when & trigger and trait.applies(fight, owner, other, clash.occasion):
            for effect in trait.effects:
                effect.adjust(clash, owner, trait.name)
    for mark in owner.marks:
        for trait in mark.lasting.traits:
            if trait.when & trigger and trait.applies(fight, owner, other, clash.occasion):
                for effect in trait.effects:
                    effect.adjust(clash, owner, trait.name)


def take_best_save(fight: Fight, clash: Clash, hero: Being, saves: i64) -> None:
    """The Hero takes the likeliest of the Saves on offer. An Incapacitated one fails all but Will."""
    if hero.has(INCAPACITATED):
        saves &= WILL
    if not saves:
        clash.mode = LANDS
        clash.note("Incapacitated", "no defence")
        return
    if saves & (saves - 1):
        notes, clash.notes = clash.notes, None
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
        clash.notes, saves = notes, best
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
    """A Save against a rider or a trait, which is no attack."""
    occasion = clash.occasion
    occasion.actor, occasion.target, occasion.act, occasion.place = source, hero, None, source.at
    clash.mode = SAVE_NEGATES
    clash.attempt.reset(-bonus, 20)
    weigh_confusion(clash)
    take_best_save(fight, clash, hero, saves)


def roll_save(fight: Fight, source: Being, hero: Being, saves: i64, bonus: i64) -> i64:
    """The grade. Enemies make no Saves."""
    if not hero.sheet.rolls_dice:
        return FAIL_BY_10
    clash = Clash(hero)
    weigh_plain_save(fight, clash, source, hero, saves, bonus)
    grade = clash.test(fight.dice)
    if fight.sink is not None and clash.mode != LANDS:
        fight.sink.append(Tested(hero.index, titled(SAVES, clash.attempt.save), grade >= PASS, grade == CRIT))
    return grade
