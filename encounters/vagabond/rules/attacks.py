"""One Action against one Being: flanking, its modifiers, the roll, the damage, and what answers it."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from encounters.core.board.places import CLOSE, NEAR
from encounters.core.creature import AT_FOES, SINGLE
from encounters.core.dice import DAMAGE, HEALING
from encounters.core.events import Acted, Triggered
from encounters.core.rolls import Roll
from encounters.core.targets import is_barred
from encounters.vagabond.constants import (
    AIDS,
    ATTACKED,
    ATTACKING,
    ATTACKS,
    CAST,
    CHARMED,
    DAMAGING,
    DEFENDED,
    ENDURE,
    FRIGHTENED,
    HEALS,
    HIT,
    INCAPACITATED,
    MELEE,
    ORICHALCUM,
    OTHER,
    PRONE,
    RANGED,
    REFLEX,
    RESTRAINED,
    SPENDS_LUCK,
    STRUCK,
    TARGETED,
    THROWN,
    UNCONSCIOUS,
    UNDEFENDED,
    VULNERABLE,
)
from encounters.vagabond.rules.attack_roll import (
    ALWAYS_CRITS,
    ATTACKER_CHECKS,
    LANDS,
    SAVE_HALVES,
    SAVE_NEGATES,
    TARGET_DEFENDS,
    AttackRoll,
)
from encounters.vagabond.rules.checks import CRIT, PASS
from encounters.vagabond.rules.damage import is_immune, restore, wound
from encounters.vagabond.rules.defence import adjust_for, buys_favor, roll_check, take_best_save, weigh_confusion
from encounters.vagabond.rules.movement import is_climbing, will_stand
from encounters.vagabond.rules.senses import would_perceive
from encounters.vagabond.rules.spells import can_pay_ward, crowd_focus, ward_cost
from encounters.vagabond.stat_blocks import THE_ACTION, Act
from encounters.vagabond.state import Being, VagabondState
from encounters.vagabond.traits.firing import announce, fire, run, would_change
from encounters.vagabond.traits.trait import NO_SLOT, Situation, all_hold

# Who is Close to whom.


def enemies_close(fight: VagabondState, being: Being, situation: Situation, least_size: i64, besides: Being) -> i64:
    """How many of a Being's enemies, able to fight and of at least some Size, are Close to it."""
    place = situation.place_of(being)
    count: i64 = 0
    for enemy in fight.enemies(being):
        if not enemy.out and enemy is not besides:
            if fight.board.is_close(situation.place_of(enemy), enemy.width, place, being.width):
                count += i64(enemy.creature.bulk >= least_size and not enemy.has(INCAPACITATED))
    return count


def is_flanked(fight: VagabondState, being: Being, situation: Situation) -> bool:
    """Two enemies Close to it, neither more than one Size smaller. They need not stand on opposite sides."""
    place, enemies, mover = situation.place_of(being), fight.enemies(being), situation.actor.index
    near: i64 = 0  # A quick count rules most places out.
    for slot in range(len(enemies)):
        at = situation.place if enemies[slot].index == mover else enemies[slot].at
        near += i64(fight.board.may_be_close(at, enemies[slot].width, place, being.width) & (enemies[slot].out == 0))
    return near >= 2 and enemies_close(fight, being, situation, being.sheet.bulk - 1, being) >= 2


# Working out the terms of an Action against one Being, from where everyone stands.


def weigh(
    fight: VagabondState,
    attack: AttackRoll,
    attacker: Being,
    act: Act,
    place: i64,
    feet: i64,
    target: Being,
    favor: bool = False,
) -> None:
    """Fill `attack` for an attacker at `place`, having moved `feet` this Turn. `favor` is bought by the roller."""
    situation = attack.situation
    situation.actor, situation.target, situation.act, situation.place, situation.feet = (
        attacker,
        target,
        act,
        place,
        feet,
    )
    attack.mode = _who_rolls(attacker, act, target)
    situation.types, situation.against = act.types, act.inflicts
    situation.save = situation.edge = 0
    attack.used = None
    attack.attempt.reset(act.difficulty if attack.mode == ATTACKER_CHECKS else -act.save_bonus, act.crit_on)
    _weigh_damage(attack, attacker, act, target)
    attack.is_flat = fight.settings.flat_damage and not attacker.sheet.rolls_dice
    attack.is_idle = not len(act.riders) or _is_idle(fight, attacker, act, target, situation)
    if act.aimed_at != AT_FOES:
        if act.restores:
            adjust_for(fight, attack, attacker, HEALS)
        return

    is_rolled_attack = act.is_attack() and attack.mode != LANDS
    attack.attacker_exposed = attack.target_exposed = ""
    attack.ignores_flank = 0
    adjust_for(fight, attack, attacker, ATTACKING)
    adjust_for(fight, attack, target, TARGETED)
    if is_rolled_attack:
        attack.attacker_exposed = _exposure(fight, attack, attacker, act) or attack.attacker_exposed
        attack.target_exposed = _exposure(fight, attack, target, act) or attack.target_exposed
        if attack.attacker_exposed:
            attack.tilt(target, attack.attacker_exposed)
        if attack.target_exposed:
            attack.tilt(attacker, attack.target_exposed)
        if act.kind == RANGED or target.has(UNCONSCIOUS):
            _weigh_range(attack, act, fight.board.distance(place, attacker.width, target.at, target.width))
    if attack.mode >= ATTACKER_CHECKS:
        weigh_confusion(attack)
    if attack.mode >= TARGET_DEFENDS:
        take_best_save(fight, attack, target, act.save or ENDURE | REFLEX)
    if favor:
        attack.attempt.favors += 1
    if fight.heeds(attacker, DAMAGING):
        situation.edge = attack.attempt.edge() * (1 - 2 * i64(attack.roller() is target))
        adjust_for(fight, attack, attacker, DAMAGING)
    if attack.is_weak and act.harms():
        attack.add_dice(1, 0)
        attack.armor, attack.is_immune = 0, False
        attack.note("Weak", "one more die, and no Armor")


def _is_idle(fight: VagabondState, attacker: Being, act: Act, target: Being, situation: Situation) -> bool:
    for rider in act.riders:
        if would_change(fight, rider, attacker, target, situation):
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


def _weigh_damage(attack: AttackRoll, attacker: Being, act: Act, target: Being) -> None:
    attack.count, attack.sides, attack.bonus, attack.explode = act.count, act.sides, act.bonus, act.explode
    attack.extra = attack.per_die = attack.halvings = attack.crit_explode = attack.armor = 0
    attack.crit_dice, attack.crit_bonus = act.crit_dice, act.stat
    if act.restores:
        attack.is_weak = attack.is_immune = False
        return
    if act.is_attack() or (act.kind == CAST and target.knacks & ORICHALCUM):
        attack.armor = target.sheet.armor
    attack.is_weak = target.sheet.weak & act.types != 0
    attack.is_immune = is_immune(target.sheet, act.types)
    if attacker.has(FRIGHTENED) and act.harms():
        attack.bonus -= 2
        attack.note("Frightened", "-2 damage")


def _exposure(fight: VagabondState, attack: AttackRoll, being: Being, act: Act) -> str:
    """Why a party to an attack is Vulnerable. It is one Status, so one cause is as good as several."""
    is_attacker = being is attack.situation.actor
    if being.has(VULNERABLE | RESTRAINED | INCAPACITATED):
        return "Vulnerable attacker" if is_attacker else "Restrained" if being.has(RESTRAINED) else "Vulnerable"
    if not would_perceive(fight, being, attack.other_than(being), attack.situation.actor, attack.situation.place):
        return "Attacker cannot see" if is_attacker else "Cannot see the attacker"
    if being.has(PRONE) and act.kind == MELEE and not (is_attacker and will_stand(being)):
        return "Prone attacker" if is_attacker else "Prone"
    if is_climbing(fight, being, attack.situation.place_of(being)):
        return "Climbing attacker" if is_attacker else "Climbing"
    if not attack.ignores_flank & 2 - i64(is_attacker) and is_flanked(fight, being, attack.situation):
        return "Flanked attacker" if is_attacker else "Flanked"
    return ""


def _weigh_range(attack: AttackRoll, act: Act, feet: i64) -> None:
    target = attack.situation.target
    if feet <= CLOSE and target.has(UNCONSCIOUS) and attack.mode == ATTACKER_CHECKS:
        attack.mode = ALWAYS_CRITS
        attack.note("Unconscious", "always a Crit")
    elif act.kind == RANGED and feet <= CLOSE:
        attack.tilt(target, "Ranged at Close")
    elif act.kind == RANGED and feet > NEAR and act.properties & THROWN:
        attack.tilt(target, "Thrown Far")


# One Action against one Being, from the roll to its riders and whatever answers it.


def can_target(fight: VagabondState, being: Being, act: Act, place: i64, target: Being) -> bool:
    """A Being can attack what it cannot make out only by groping for it at Close."""
    if len(fight.spared) and is_barred(fight, being, act, place, target):
        return False
    if target is not being:
        feet = fight.board.distance(place, being.width, target.at, target.width)
        if feet > act.reach or not fight.board.sees(place, being.width, target.at, target.width):
            return False
        if feet > CLOSE and not would_perceive(fight, being, target, being, place):
            return False
        if act.pull is not None and not _can_bring_in(fight, being, act, place, target, feet):
            return False
        if being.has(CHARMED) and act.aimed_at == AT_FOES and _is_charmed_by(being, target):
            return False
    if act.raises != (target.out != 0) or (act.raises and (target.hp or fight.round - target.died_in > 1)):
        return False
    return meets_needs(fight, being, act, place, target)


def meets_needs(fight: VagabondState, being: Being, act: Act, place: i64, target: Being) -> bool:
    if len(act.needs):
        situation = Situation(being, target, act)
        situation.place = place
        return all_hold(act.needs, fight, being, target, situation)
    return True


def _can_bring_in(fight: VagabondState, being: Being, combo: Act, place: i64, target: Being, feet: i64) -> bool:
    """Whether a Combo that opens with a pull reaches its target already, or can pull it in."""
    if feet <= CLOSE or combo.pull is None:
        return True
    first = combo.parts[0]
    situation = Situation(being, target, first)
    situation.place = place
    return can_target(fight, being, first, place, target) and all_hold(
        combo.pull.requirements, fight, being, target, situation
    )


def _is_charmed_by(being: Being, other: Being) -> bool:
    for mark in being.marks:
        if mark.lasting.statuses & CHARMED and mark.source == other.index:
            return True
    return False


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Sweep:
    """An Action with several targets has one Check and one damage roll."""

    def __init__(self, aim: i64) -> None:
        self.aim = aim
        self.grade: i64 = -1
        self.roll: Roll | None = None
        self.rolled: i64 = 0
        self.halvings: i64 = 0


def strike(
    fight: VagabondState, attack: AttackRoll, being: Being, act: Act, target: Being, sweep: Sweep | None
) -> bool:
    """Returns whether it landed. Once anything answers it, `attack` may have been used again."""
    if act.aimed_at == AT_FOES and not _gets_through(fight, being, act, target):
        return False
    grade = _roll(fight, attack, being, act, target, sweep)
    is_saved_against, is_defence = attack.mode >= TARGET_DEFENDS, attack.mode == TARGET_DEFENDS
    situation: Situation | None = None
    if len(act.riders) or being.triggers | target.triggers | fight.watched:
        situation = _situation(attack, grade, sweep)
        if is_defence and grade < PASS and fight.heeds(target, UNDEFENDED):
            fire(fight, target, UNDEFENDED, being, situation)
            if situation.negated:
                grade, situation.negated = PASS, False
            weigh(fight, attack, being, act, being.at, being.moved, target)
    landed, reached = attack.lands(grade), attack.reaches(grade)
    amount = _damage(fight, attack, grade, sweep)
    being.swings += i64(act.is_attack())
    being.hits += i64(landed)
    if act.focuses and landed and being.hits == 1:
        crowd_focus(fight, being, act.aimed_at != AT_FOES)

    if act.restores:
        restore(fight, target, amount)
    else:
        amount = wound(fight, target, amount, being, situation)
    if situation is not None:
        situation.amount = amount
        if landed:
            for rider in act.riders:
                run(fight, rider, being, target, situation)
            fire(fight, being, HIT if act.aimed_at == AT_FOES else AIDS, target, situation)
        if reached and act.aimed_at == AT_FOES and not target.out:
            fire(fight, target, STRUCK, being, situation)
        if is_saved_against and grade >= PASS and not target.out:
            fire(fight, target, DEFENDED, being, situation)
    if is_saved_against and grade == CRIT and not target.out:
        _riposte(fight, target, being)
    return landed


def _gets_through(fight: VagabondState, being: Being, act: Act, target: Being) -> bool:
    """Whatever can stop an Action before it is rolled: an Off-Turn blow, a resistance, an unpaid Magic Ward."""
    if fight.heeds(being, ATTACKS) or fight.heeds(target, ATTACKED):
        situation = Situation(being, target, act)
        situation.types = act.types
        fire(fight, being, ATTACKS, target, situation)
        fire(fight, target, ATTACKED, being, situation)
        if situation.negated or target.out or (being.out and act.shape == SINGLE) or being.has(INCAPACITATED):
            return False
    cost = ward_cost(fight, being, act, target)
    if cost:
        if not can_pay_ward(being, act, cost, act.mana):
            return False
        being.mana -= cost
        target.warded_in = fight.round
    return True


def _roll(fight: VagabondState, attack: AttackRoll, being: Being, act: Act, target: Being, sweep: Sweep | None) -> i64:
    weigh(fight, attack, being, act, being.at, being.moved, target)
    if sweep is not None and sweep.grade >= 0 and attack.mode == ATTACKER_CHECKS:
        return sweep.grade
    bought = buys_favor(fight, attack)
    if bought:
        if bought == 2:
            announce(fight, being, SPENDS_LUCK)
        weigh(fight, attack, being, act, being.at, being.moved, target, True)
    grade = roll_check(fight, attack)
    if attack.mode == ATTACKER_CHECKS:
        if sweep is not None:
            sweep.grade = grade
        if grade == CRIT and being.luck < being.sheet.luck:
            if fight.dice.choose(being, "Take 1 Luck in place of the Crit's damage", not attack.connects(grade)):
                being.luck += 1
                attack.crit_bonus = 0
    return grade


def _situation(attack: AttackRoll, grade: i64, sweep: Sweep | None) -> Situation:
    """A copy of what the AttackRoll knows, since whatever answers the strike may weigh another."""
    weighed = attack.situation
    situation = Situation(weighed.actor, weighed.target, weighed.act)
    situation.aim = weighed.target.at if sweep is None else sweep.aim
    situation.grade, situation.types, situation.against = grade, weighed.types, weighed.against
    situation.save, situation.is_defence = weighed.save, attack.mode == TARGET_DEFENDS
    situation.edge = attack.attempt.edge() * (1 - 2 * i64(attack.mode >= TARGET_DEFENDS))
    return situation


def _damage(fight: VagabondState, attack: AttackRoll, grade: i64, sweep: Sweep | None) -> i64:
    if not attack.connects(grade):
        return 0
    act = attack.situation.act
    roll, roller = attack.damage_roll(grade), attack.situation.actor
    purpose: i64 = HEALING if act is not None and act.restores else DAMAGE
    if sweep is None:
        return attack.net(fight.dice.roll(roll, roller, purpose), grade)
    if roll is not sweep.roll:
        sweep.roll, sweep.rolled = roll, fight.dice.roll(roll, roller, purpose)
    attack.halvings += sweep.halvings
    return attack.net(sweep.rolled, grade)


def best_attack(fight: VagabondState, attack: AttackRoll, being: Being, target: Being, properties: i64) -> Act | None:
    """The hardest plain attack that it can make on a target with what is in its hands."""
    best: Act | None = None
    most = 0.0
    for act in being.sheet.acts:
        if (
            act.is_attack()
            and act.cost == THE_ACTION
            and act.shape == SINGLE
            and act.slot == NO_SLOT
            and not (act.mana or len(act.parts) or len(act.own_needs))
            and act.grips & being.grip
            and act.properties & properties == properties
            and can_target(fight, being, act, being.at, target)
        ):
            weigh(fight, attack, being, act, being.at, 0, target)
            forecast = attack.forecast()
            worth = forecast.mean + (forecast.lands * act.condition_value if properties else 0.0)
            if worth > most:
                best, most = act, worth
    return best


def free_attack(fight: VagabondState, being: Being, target: Being, properties: i64) -> bool:
    """An attack that costs no Action, such as one made Off-Turn. Returns whether it landed."""
    if being.out or target.out or being.has(INCAPACITATED) or being is target:
        return False
    attack = AttackRoll(being)
    act = best_attack(fight, attack, being, target, properties)
    if act is None:
        return False
    if fight.sink is not None:
        fight.sink.append(Acted(being.index, act.name, (target.index,)))
    return strike(fight, attack, being, act, target, None)


def _riposte(fight: VagabondState, hero: Being, attacker: Being) -> None:
    """A Crit on a defence gives an Action: a blow at the attacker now, or else one more on the Hero's next Turn."""
    if fight.sink is not None:
        fight.sink.append(Triggered(hero.index, "Crit: an Action"))
    can_strike = not attacker.out and best_attack(fight, AttackRoll(hero), hero, attacker, 0) is not None
    if can_strike and fight.dice.choose(hero, "Strike back now", True):
        free_attack(fight, hero, attacker, 0)
    else:
        hero.banked += 1
