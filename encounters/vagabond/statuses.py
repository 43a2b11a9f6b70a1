"""Gaining and losing Statuses, and the clocks that they run on."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.dice import COUNTDOWN as COUNTDOWN_ROLL
from encounters.core.events import Gained, Lost
from encounters.core.rolls import total
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import (
    ALWAYS,
    BERSERK,
    BLINDED,
    FRIGHTENED,
    INCAPACITATED,
    PARALYZED,
    PRONE,
    STATUSES,
    UNCONSCIOUS,
    names_of,
)
from encounters.vagabond.traits import COUNTDOWN, UNTIL_TURN, Lasting, Mark, Occasion, Trait

_SMALLEST_COUNTDOWN: Final = 4


def refresh(fight: Fight, being: Being) -> None:
    """Work out a Being's Statuses and other standing facts from its sheet and its marks."""
    before = being.conditions
    being.conditions = being.plain_statuses | being.sheet.innate
    being.triggers = being.sheet.triggers
    being.knacks = being.sheet.knacks
    for mark in being.marks:
        being.conditions |= mark.lasting.statuses & ~being.sheet.status_immune
        being.triggers |= mark.lasting.triggers
    if being.triggers & ALWAYS:
        _stand(fight, being, being.sheet.traits)
        for mark in being.marks:
            _stand(fight, being, mark.lasting.traits)
    if being.has(UNCONSCIOUS):
        being.plain_statuses |= PRONE
        being.conditions |= BLINDED | PRONE
    if being.has(UNCONSCIOUS | PARALYZED):
        being.conditions |= INCAPACITATED
    if being.has(BERSERK):
        being.conditions &= ~FRIGHTENED
    if being.has(INCAPACITATED):
        being.ready = False
    if fight.sink is not None:
        fight.sink.extend(Gained(being.index, name) for name in names_of(STATUSES, being.conditions & ~before))
        fight.sink.extend(Lost(being.index, name) for name in names_of(STATUSES, before & ~being.conditions))


def _stand(fight: Fight, being: Being, traits: vec[Trait]) -> None:
    occasion = Occasion(being, being, None)
    for trait in traits:
        if trait.when & ALWAYS and trait.applies(fight, being, being, occasion):
            for effect in trait.effects:
                effect.stand(fight, being)


def knock_prone(fight: Fight, being: Being) -> None:
    if not being.sheet.status_immune & PRONE:
        being.plain_statuses |= PRONE
        refresh(fight, being)


def stand_up(fight: Fight, being: Being) -> None:
    being.plain_statuses &= ~PRONE
    refresh(fight, being)


def afflict(fight: Fight, being: Being, lasting: Lasting, source: Being) -> None:
    if lasting.statuses and being.sheet.status_immune & lasting.statuses == lasting.statuses:
        return
    kept = vec[Mark]([mark for mark in being.marks if mark.lasting.name != lasting.name])
    being.marks = append(kept, Mark(lasting, source.index, lasting.length))
    refresh(fight, being)


def tick(fight: Fight, being: Being, die: i64) -> i64:
    """Roll a Countdown die. On a 1 it shrinks a size, and a d4 runs out, which gives 0."""
    if fight.dice.roll(total(1, die), being, COUNTDOWN_ROLL) != 1:
        return die
    return 0 if die <= _SMALLEST_COUNTDOWN else min(die - 2, 12)


def run_clocks(fight: Fight, being: Being, group: i64) -> None:
    """As a Group's Turn starts: its members' Countdowns are rolled, and what they caused for a Round runs down."""
    kept = vec[Mark]()
    for mark in being.marks:
        left = mark.left
        if mark.lasting.clock == COUNTDOWN and being.group == group:
            left = tick(fight, being, left)
        elif mark.lasting.clock == UNTIL_TURN and fight.beings[mark.source].group == group:
            left -= 1
        if left == mark.left:
            kept = append(kept, mark)
        elif left:
            kept = append(kept, Mark(mark.lasting, mark.source, left))
    being.marks = kept
    refresh(fight, being)
