"""Working out the terms of an Action against one Being, from where everyone stands."""

from mypy_extensions import i64

from encounters.core.creature import AT_FOES
from encounters.core.places import CLOSE, NEAR
from encounters.vagabond.clash import (
    ALWAYS_CRITS,
    ATTACKER_CHECKS,
    LANDS,
    SAVE_HALVES,
    SAVE_NEGATES,
    TARGET_DEFENDS,
    Clash,
)
from encounters.vagabond.defence import adjust_for, take_best_save, weigh_confusion
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.flanking import is_flanked
from encounters.vagabond.movement import will_stand
from encounters.vagabond.senses import perceives
from encounters.vagabond.sheets import Act, Sheet
from encounters.vagabond.terms import (
    ANY_BLOW,
    ATTACKING,
    ELEMENTS,
    ENDURE,
    FRIGHTENED,
    INCAPACITATED,
    MELEE,
    PHYSICAL,
    PRONE,
    RANGED,
    REFLEX,
    RELIC,
    RESTRAINED,
    TARGETED,
    THROWN,
    UNCONSCIOUS,
    VULNERABLE,
)


def weigh(fight: Fight, clash: Clash, attacker: Being, act: Act, place: i64, feet: i64, target: Being) -> None:
    """Fill `clash` for an attacker that is at `place`, having moved `feet` this Turn."""
    occasion = clash.occasion
    occasion.actor, occasion.target, occasion.act, occasion.place, occasion.feet = attacker, target, act, place, feet
    clash.mode = _who_rolls(attacker, act, target)
    clash.attempt.reset(act.difficulty if clash.mode == ATTACKER_CHECKS else i64(0), act.crit_on)
    _weigh_damage(clash, attacker, act, target.sheet)

    is_rolled_attack = act.is_attack() and clash.mode != LANDS
    clash.attacker_exposed = _exposure(fight, clash, attacker, act) if is_rolled_attack else ""
    clash.target_exposed = _exposure(fight, clash, target, act) if is_rolled_attack else ""
    adjust_for(fight, clash, attacker, ATTACKING)
    adjust_for(fight, clash, target, TARGETED)
    if is_rolled_attack:
        if clash.attacker_exposed:
            clash.tilt(target, clash.attacker_exposed)
        if clash.target_exposed:
            clash.tilt(attacker, clash.target_exposed)
        if act.kind == RANGED or target.has(UNCONSCIOUS):
            _weigh_range(clash, act, fight.board.distance(place, attacker.width, target.at, target.width))
    if clash.is_weak:
        clash.add_dice(1, 0)
        clash.armor, clash.is_immune = 0, False
        clash.note("Weak", "one more die, and no Armor")
    if clash.mode >= ATTACKER_CHECKS:
        weigh_confusion(clash)
    if clash.mode >= TARGET_DEFENDS:
        take_best_save(fight, clash, target, act.save or ENDURE | REFLEX)


def _who_rolls(attacker: Being, act: Act, target: Being) -> i64:
    """Only Heroes roll. A Cast is neither Blocked nor Dodged, so one that lists no Save simply lands."""
    if act.aimed_at != AT_FOES:
        return LANDS
    if attacker.sheet.rolls_dice:
        return ATTACKER_CHECKS
    if not target.sheet.rolls_dice:
        return LANDS
    if act.save:
        return SAVE_HALVES if act.half_on_pass else SAVE_NEGATES
    return TARGET_DEFENDS if act.is_attack() else LANDS


def _weigh_damage(clash: Clash, attacker: Being, act: Act, target: Sheet) -> None:
    clash.count, clash.sides, clash.bonus, clash.explode = act.count, act.sides, act.bonus, act.explode
    clash.extra = clash.per_die = clash.halvings = 0
    clash.crit_dice, clash.crit_bonus = act.crit_dice, act.stat
    clash.armor = target.armor if act.is_attack() else i64(0)
    clash.is_weak = target.weak & act.types != 0
    clash.is_immune = is_immune(target, act.types)
    if attacker.has(FRIGHTENED) and act.harms():
        clash.bonus -= 2
        clash.note("Frightened", "-2 damage")


def is_immune(sheet: Sheet, types: i64) -> bool:
    """To stop a blow, a Being must be Immune to every way that it could be struck. Relics pass Immunity to weapons."""
    if not sheet.immune & types:
        return False
    if sheet.immune & types & PHYSICAL and not types & RELIC:
        return True
    ways = types & ELEMENTS or types & ANY_BLOW
    return ways != 0 and sheet.immune & ways == ways


def _exposure(fight: Fight, clash: Clash, being: Being, act: Act) -> str:
    """Why a party to an attack is Vulnerable. It is one Status, so one cause is as good as several."""
    is_attacker = being is clash.occasion.actor
    if being.has(VULNERABLE | RESTRAINED | INCAPACITATED):
        return "Vulnerable attacker" if is_attacker else "Restrained" if being.has(RESTRAINED) else "Vulnerable"
    if not perceives(fight, being, clash.other_than(being)):
        return "Attacker cannot see" if is_attacker else "Cannot see the attacker"
    if being.has(PRONE) and act.kind == MELEE and not (is_attacker and will_stand(being)):
        return "Prone attacker" if is_attacker else "Prone"
    if is_flanked(fight, being, clash.occasion):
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
