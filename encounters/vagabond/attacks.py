"""Working out the terms of an Action against one Being, from where everyone stands."""

from mypy_extensions import i64

from encounters.core.creature import AT_FOES
from encounters.core.places import CLOSE, NEAR
from encounters.vagabond.adjusting import adjust_for
from encounters.vagabond.clash import (
    ALWAYS_CRITS,
    ATTACKER_CHECKS,
    LANDS,
    SAVE_HALVES,
    SAVE_NEGATES,
    TARGET_DEFENDS,
    Clash,
)
from encounters.vagabond.defence import take_best_save, weigh_confusion
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.flanking import is_flanked
from encounters.vagabond.harm import is_immune
from encounters.vagabond.movement import is_climbing, will_stand
from encounters.vagabond.senses import would_perceive
from encounters.vagabond.sheets import Act
from encounters.vagabond.terms import (
    ATTACKING,
    CAST,
    DAMAGING,
    ENDURE,
    FRIGHTENED,
    HEALS,
    INCAPACITATED,
    MELEE,
    ORICHALCUM,
    OTHER,
    PRONE,
    RANGED,
    REFLEX,
    RESTRAINED,
    TARGETED,
    THROWN,
    UNCONSCIOUS,
    VULNERABLE,
)
from encounters.vagabond.traits import Occasion
from encounters.vagabond.triggers import would_change


def weigh(
    fight: Fight, clash: Clash, attacker: Being, act: Act, place: i64, feet: i64, target: Being, favor: bool = False
) -> None:
    """Fill `clash` for an attacker at `place`, having moved `feet` this Turn. `favor` is bought by the roller."""
    occasion = clash.occasion
    occasion.actor, occasion.target, occasion.act, occasion.place, occasion.feet = attacker, target, act, place, feet
    clash.mode = _who_rolls(attacker, act, target)
    occasion.types, occasion.against = act.types, act.inflicts
    occasion.save = occasion.edge = 0
    clash.used = None
    clash.attempt.reset(act.difficulty if clash.mode == ATTACKER_CHECKS else -act.save_bonus, act.crit_on)
    _weigh_damage(clash, attacker, act, target)
    clash.is_flat = fight.settings.flat_damage and not attacker.sheet.rolls_dice
    clash.is_idle = not len(act.riders) or _is_idle(fight, attacker, act, target, occasion)
    if act.aimed_at != AT_FOES:
        if act.restores:
            adjust_for(fight, clash, attacker, HEALS)
        return

    is_rolled_attack = act.is_attack() and clash.mode != LANDS
    clash.attacker_exposed = clash.target_exposed = ""
    clash.ignores_flank = 0
    adjust_for(fight, clash, attacker, ATTACKING)
    adjust_for(fight, clash, target, TARGETED)
    if is_rolled_attack:
        clash.attacker_exposed = _exposure(fight, clash, attacker, act) or clash.attacker_exposed
        clash.target_exposed = _exposure(fight, clash, target, act) or clash.target_exposed
        if clash.attacker_exposed:
            clash.tilt(target, clash.attacker_exposed)
        if clash.target_exposed:
            clash.tilt(attacker, clash.target_exposed)
        if act.kind == RANGED or target.has(UNCONSCIOUS):
            _weigh_range(clash, act, fight.board.distance(place, attacker.width, target.at, target.width))
    if clash.mode >= ATTACKER_CHECKS:
        weigh_confusion(clash)
    if clash.mode >= TARGET_DEFENDS:
        take_best_save(fight, clash, target, act.save or ENDURE | REFLEX)
    if favor:
        clash.attempt.favors += 1
    if fight.heeds(attacker, DAMAGING):
        occasion.edge = clash.attempt.edge() * (1 - 2 * i64(clash.roller() is target))
        adjust_for(fight, clash, attacker, DAMAGING)
    if clash.is_weak and act.harms():
        clash.add_dice(1, 0)
        clash.armor, clash.is_immune = 0, False
        clash.note("Weak", "one more die, and no Armor")


def _is_idle(fight: Fight, attacker: Being, act: Act, target: Being, occasion: Occasion) -> bool:
    for rider in act.riders:
        if would_change(fight, rider, attacker, target, occasion):
            return False
    return True


def _who_rolls(attacker: Being, act: Act, target: Being) -> i64:
    """Only Heroes roll. A Cast is neither Blocked nor Dodged, so one that lists no Save simply lands."""
    if act.aimed_at != AT_FOES:
        return ATTACKER_CHECKS if act.difficulty else LANDS
    if act.difficulty or (attacker.sheet.rolls_dice and act.kind != OTHER):
        return ATTACKER_CHECKS
    if not target.sheet.rolls_dice:
        return LANDS
    if act.save:
        return SAVE_HALVES if act.half_on_pass else SAVE_NEGATES
    return TARGET_DEFENDS if act.is_attack() else LANDS


def _weigh_damage(clash: Clash, attacker: Being, act: Act, target: Being) -> None:
    clash.count, clash.sides, clash.bonus, clash.explode = act.count, act.sides, act.bonus, act.explode
    clash.extra = clash.per_die = clash.halvings = clash.crit_explode = clash.armor = 0
    clash.crit_dice, clash.crit_bonus = act.crit_dice, act.stat
    if act.restores:
        clash.is_weak = clash.is_immune = False
        return
    if act.is_attack() or (act.kind == CAST and target.knacks & ORICHALCUM):
        clash.armor = target.sheet.armor
    clash.is_weak = target.sheet.weak & act.types != 0
    clash.is_immune = is_immune(target.sheet, act.types)
    if attacker.has(FRIGHTENED) and act.harms():
        clash.bonus -= 2
        clash.note("Frightened", "-2 damage")


def _exposure(fight: Fight, clash: Clash, being: Being, act: Act) -> str:
    """Why a party to an attack is Vulnerable. It is one Status, so one cause is as good as several."""
    is_attacker = being is clash.occasion.actor
    if being.has(VULNERABLE | RESTRAINED | INCAPACITATED):
        return "Vulnerable attacker" if is_attacker else "Restrained" if being.has(RESTRAINED) else "Vulnerable"
    if not would_perceive(fight, being, clash.other_than(being), clash.occasion.actor, clash.occasion.place):
        return "Attacker cannot see" if is_attacker else "Cannot see the attacker"
    if being.has(PRONE) and act.kind == MELEE and not (is_attacker and will_stand(being)):
        return "Prone attacker" if is_attacker else "Prone"
    if is_climbing(fight, being, clash.occasion.place_of(being)):
        return "Climbing attacker" if is_attacker else "Climbing"
    if not clash.ignores_flank & 2 - i64(is_attacker) and is_flanked(fight, being, clash.occasion):
        return "Flanked attacker" if is_attacker else "Flanked"
    return ""


def _weigh_range(clash: Clash, act: Act, feet: i64) -> None:
    target = clash.occasion.target
    if feet <= CLOSE and target.has(UNCONSCIOUS) and clash.mode == ATTACKER_CHECKS:
        clash.mode = ALWAYS_CRITS
        clash.note("Unconscious", "always a Crit")
    elif act.kind == RANGED and feet <= CLOSE:
        clash.tilt(target, "Ranged at Close")
    elif act.kind == RANGED and feet > NEAR and act.properties & THROWN:
        clash.tilt(target, "Thrown Far")
