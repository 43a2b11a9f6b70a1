"""Block, Dodge and the three Saves. Enemy attacks land unless the Hero's roll says otherwise."""

from mypy_extensions import i64

from encounters.vagabond.adjusting import adjust_for
from encounters.vagabond.clash import LANDS, SAVE_NEGATES, TARGET_DEFENDS, Clash
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import (
    CONFUSED,
    ENDURE,
    FORCING,
    HEAVY_ARMOR,
    INCAPACITATED,
    PRONE,
    RANGED,
    REFLEX,
    SAVING,
    WILL,
)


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
