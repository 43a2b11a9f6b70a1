"""Taking an Action: what it needs, what it costs, and whom it strikes."""

from mypy_extensions import i64

from encounters.core.areas import caught
from encounters.core.creature import AT_FOES, SINGLE
from encounters.core.dice import DAMAGE
from encounters.core.events import Acted, Tested
from encounters.core.places import CLOSE, NOWHERE
from encounters.core.rolls import Roll
from encounters.vagabond.attacks import weigh
from encounters.vagabond.checks import CRIT, PASS
from encounters.vagabond.clash import ATTACKER_CHECKS, Clash
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.harm import wound
from encounters.vagabond.senses import perceives
from encounters.vagabond.sheets import NO_SLOT, Act
from encounters.vagabond.terms import BERSERK, CAST, CLEAVE, HIT, INCAPACITATED
from encounters.vagabond.traits import Occasion
from encounters.vagabond.triggers import fire, run
from encounters.vagabond.words import roll_name


def is_available(being: Being, act: Act) -> bool:
    """A Combo is available only while every attack in it is."""
    if act.slot != NO_SLOT and being.counters[act.slot] >= max(act.uses, 1):
        return False
    if act.kind == CAST and being.has(BERSERK):
        return False
    for part in act.parts:
        if not is_available(being, part):
            return False
    return True


def can_target(fight: Fight, being: Being, act: Act, place: i64, target: Being) -> bool:
    """A Being can attack what it cannot make out only by groping for it at Close."""
    if target is not being:
        feet = fight.board.distance(place, being.width, target.at, target.width)
        if feet > act.reach or not fight.board.sees(place, being.width, target.at, target.width):
            return False
        if feet > CLOSE and not perceives(fight, being, target):
            return False
    if len(act.needs):
        occasion = Occasion(being, target, act)
        occasion.place = place
        for need in act.needs:
            subject, other = (target, being) if need.of_other else (being, target)
            if need.holds(fight, subject, other, occasion) == need.negated:
                return False
    return True


def pay_for(being: Being, act: Act) -> None:
    if act.slot != NO_SLOT:
        being.counters[act.slot] = act.recharge or being.counters[act.slot] + 1
    for part in act.parts:
        pay_for(being, part)


def perform(fight: Fight, clash: Clash, being: Being, act: Act, target: Being, aim: i64) -> None:
    """Each attack of a Combo has its own defence and Armor, and turns to another foe in reach if its target falls."""
    if not len(act.parts):
        _perform_one(fight, clash, being, act, target, aim)
    for part in act.parts:
        if being.out or being.has(INCAPACITATED):
            return
        victim = target if not target.out and can_target(fight, being, part, being.at, target) else None
        if victim is None:
            victim = weakest_in_reach(fight, being, part, target)
        if victim is not None:
            _perform_one(fight, clash, being, part, victim, NOWHERE)


def weakest_in_reach(fight: Fight, being: Being, act: Act, besides: Being) -> Being | None:
    weakest: Being | None = None
    for enemy in fight.beings:
        if enemy.side != being.side and not enemy.out and enemy is not besides:
            if (weakest is None or enemy.hp < weakest.hp) and can_target(fight, being, act, being.at, enemy):
                weakest = enemy
    return weakest


class Sweep:
    """An Action with several targets has one Check and one damage roll."""

    def __init__(self) -> None:
        self.grade: i64 = -1
        self.roll: Roll | None = None
        self.rolled: i64 = 0
        self.halvings: i64 = 0


def _perform_one(fight: Fight, clash: Clash, being: Being, act: Act, target: Being, aim: i64) -> None:
    if act.shape != SINGLE:
        inside = caught(fight, being, act, being.at, target.at if aim == NOWHERE else aim)
        if fight.sink is not None:
            fight.sink.append(Acted(being.index, act.name, tuple([unit.index for unit in inside])))
        sweep = Sweep()
        for unit in inside:
            if not unit.out and (act.aimed_at == AT_FOES or unit.side == being.side):
                strike(fight, clash, being, act, fight.beings[unit.index], sweep)
        return
    second = weakest_in_reach(fight, being, act, target) if act.properties & CLEAVE else None
    if fight.sink is not None:
        fight.sink.append(Acted(being.index, act.name, (target.index,)))
    if second is None:
        strike(fight, clash, being, act, target, None)
        return
    sweep = Sweep()
    strike(fight, clash, being, act, target, sweep)
    sweep.halvings = 1
    if not second.out and not being.out:
        strike(fight, clash, being, act, second, sweep)


def strike(fight: Fight, clash: Clash, being: Being, act: Act, target: Being, sweep: Sweep | None) -> None:
    weigh(fight, clash, being, act, being.at, being.moved, target)
    if sweep is not None and sweep.grade >= 0 and clash.mode == ATTACKER_CHECKS:
        grade = sweep.grade
    else:
        grade = clash.test(fight.dice)
        if fight.sink is not None and clash.mode >= ATTACKER_CHECKS:
            fight.sink.append(Tested(clash.roller().index, roll_name(clash), grade >= PASS, grade == CRIT))
    amount = clash.damage(fight.dice, grade) if sweep is None else _share_damage(fight, clash, grade, sweep)
    landed = clash.lands(grade)
    wound(fight, target, amount, being)
    if landed and (len(act.riders) or being.triggers & HIT):
        occasion = Occasion(being, target, act)
        occasion.grade, occasion.amount = grade, amount
        for rider in act.riders:
            run(fight, rider, being, target, occasion)
        if act.aimed_at == AT_FOES:
            fire(fight, being, HIT, target, occasion)


def _share_damage(fight: Fight, clash: Clash, grade: i64, sweep: Sweep) -> i64:
    if clash.mode == ATTACKER_CHECKS:
        sweep.grade = grade
    if not clash.connects(grade):
        return 0
    roll = clash.damage_roll(grade)
    if roll is not sweep.roll:
        sweep.roll, sweep.rolled = roll, fight.dice.roll(roll, clash.occasion.actor, DAMAGE)
    clash.halvings += sweep.halvings
    return clash.net(sweep.rolled, grade)
