"""Morale: when a Group checks it, and against whose score."""

from typing import Final

from mypy_extensions import i64

from encounters.core.dice import MORALE
from encounters.core.events import MoraleChecked
from encounters.core.rolls import total
from encounters.core.scenario import NOBODY
from encounters.core.unit import DOWN
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import BERSERK, INCAPACITATED

FIRST_DEATH: Final = 1
HALF_DOWN: Final = 2
LEADER_AT_HALF: Final = 4


def leader_of(fight: Fight, group: i64) -> Being | None:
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


def triggers_met(fight: Fight, group: i64, leader: Being) -> i64:
    members: i64 = 0
    down: i64 = 0
    met: i64 = LEADER_AT_HALF if 2 * leader.hp <= leader.sheet.hp else 0
    for being in fight.beings:
        if being.group == group:
            members += 1
            if being.out == DOWN:
                met |= FIRST_DEATH
            if being.out == DOWN or (being.has(INCAPACITATED) and not being.out):
                down += 1
    return met | HALF_DOWN if 2 * down >= members else met


def check_morale(fight: Fight, group: i64) -> None:
    """Each trigger counts once, and triggers met by the same blow share a roll. Over the score on 2d6, it breaks."""
    if fight.broken[group]:
        return
    leader = leader_of(fight, group)
    if leader is None or not leader.sheet.morale:
        return
    fresh = triggers_met(fight, group, leader) & ~fight.morale_tests[group]
    fight.morale_tests[group] |= fresh
    if fresh and not leader.has(BERSERK):
        rolled = fight.dice.roll(total(2, 6), leader, MORALE)
        fight.broken[group] = i64(rolled > leader.sheet.morale)
        if fight.sink is not None:
            fight.sink.append(MoraleChecked(group, rolled, rolled > leader.sheet.morale))
