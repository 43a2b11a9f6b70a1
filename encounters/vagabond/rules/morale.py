"""Morale: when a Group checks it, and against whose score."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import DOWN, WAITING
from encounters.core.dice import MORALE
from encounters.core.events import MoraleChecked
from encounters.core.rolls import total
from encounters.core.scenario import NOBODY
from encounters.vagabond.constants import BERSERK, BREAKS, FEARLESS, INCAPACITATED, MORALE_CHECK
from encounters.vagabond.state import Being, VagabondState
from encounters.vagabond.traits.firing import announce, fire
from encounters.vagabond.traits.trait import Situation

FIRST_DEATH: Final = 1
HALF_DOWN: Final = 2
LEADER_AT_HALF: Final = 4

_FAILS: Final = vec[float]([sum(a + b > score for a in range(1, 7) for b in range(1, 7)) / 36 for score in range(13)])
"""By Morale score, the chance that 2d6 is over it."""


def leader_of(fight: VagabondState, group: i64) -> Being | None:
    """The named leader while it lives; after that, or with none named, the highest Threat Level."""
    named = fight.scenario.groups[group].leader
    if named != NOBODY and not fight.beings[named].out:
        return fight.beings[named]
    leader: Being | None = None
    for being in fight.beings:
        if being.group == group and not being.out:
            if leader is None or being.sheet.threat_level > leader.sheet.threat_level:
                leader = being
    return leader


def triggers_met(fight: VagabondState, group: i64, leader: Being) -> i64:
    members: i64 = 0
    down: i64 = 0
    met: i64 = LEADER_AT_HALF if 2 * leader.hp <= leader.sheet.hp else 0
    for being in fight.beings:
        if being.group == group and being.out != WAITING:
            members += 1
            if being.out == DOWN:
                met |= FIRST_DEATH
            if being.out == DOWN or (being.has(INCAPACITATED) and not being.out):
                down += 1
    return met | HALF_DOWN if 2 * down >= members else met


def rout_risk(fight: VagabondState, being: Being) -> float:
    """The chance of failing a check that wounds to this Being would bring on, over the HP that stand before it."""
    leader = leader_of(fight, being.group)
    if leader is None or not leader.sheet.morale or leader.sheet.rolls_dice:
        return 0.0
    if leader.has(BERSERK) or leader.knacks & FEARLESS or fight.broken[being.group]:
        return 0.0
    members: i64 = 0
    down: i64 = 1
    for other in fight.beings:
        if other.group == being.group and other.out != WAITING:
            members += 1
            down += i64(other.out == DOWN)
    spent = fight.morale_tests[being.group]
    checks = 0.0
    if not spent & FIRST_DEATH or (2 * down >= members and not spent & HALF_DOWN):
        checks = 1.0 / float(max(being.hp, 1))
    if being is leader and not spent & LEADER_AT_HALF:
        checks += 1.0 / float(max(being.hp - being.sheet.hp // 2, 1))
    return checks * _FAILS[max(min(leader.sheet.morale, 12), 0)]


def check_morale(fight: VagabondState, group: i64) -> None:
    """Each trigger counts once, and triggers met by the same blow share a roll."""
    if fight.broken[group]:
        return
    leader = leader_of(fight, group)
    if leader is not None and leader.sheet.morale:
        fresh = triggers_met(fight, group, leader) & ~fight.morale_tests[group]
        fight.morale_tests[group] |= fresh
        if fresh:
            roll_morale(fight, leader)


def roll_morale(fight: VagabondState, leader: Being) -> None:
    """Over the leader's score on 2d6, the Group breaks. A Group with a Hero in it never checks."""
    group = leader.group
    if leader.has(BERSERK) or leader.knacks & FEARLESS or not leader.sheet.morale or fight.broken[group]:
        return
    for being in fight.beings:
        if being.group == group and being.sheet.rolls_dice:
            return
    if fight.may_trigger(leader, MORALE_CHECK):
        situation = Situation(leader, leader, None)
        fire(fight, leader, MORALE_CHECK, leader, situation)
        if situation.negated:
            return
    rolled = fight.dice.roll(total(2, 6), leader, MORALE)
    if fight.sink is not None:
        fight.sink.append(MoraleChecked(group, rolled, rolled > leader.sheet.morale))
    if rolled > leader.sheet.morale:
        fight.broken[group] = 1
        for being in fight.beings:
            if being.group == group and not being.out:
                announce(fight, being, BREAKS)
