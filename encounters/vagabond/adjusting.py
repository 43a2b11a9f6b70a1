"""Letting traits change the terms of a roll."""

from mypy_extensions import i64

from encounters.vagabond.clash import Clash
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import WATCHING
from encounters.vagabond.traits import WHEN_USED, Mark, Trait, is_party


def adjust_for(fight: Fight, clash: Clash, party: Being, trigger: i64) -> None:
    """Apply one party's own traits, and then those of any onlooker, which act as if they were the party's."""
    if party.triggers & trigger:
        _adjust(fight, clash, party, party, clash.other_than(party), trigger)
    if fight.watched & trigger:
        for watcher in fight.beings:
            if watcher.triggers & trigger << WATCHING and not watcher.out:
                _adjust(fight, clash, watcher, party, party, trigger << WATCHING)


def _adjust(fight: Fight, clash: Clash, owner: Being, party: Being, other: Being, trigger: i64) -> None:
    for trait in owner.sheet.traits:
        if trait.when & trigger:
            _try(fight, clash, trait, None, owner, party, other)
    for mark in owner.marks:
        for trait in mark.lasting.traits:
            if trait.when & trigger:
                _try(fight, clash, trait, mark, owner, party, other)


def _try(fight: Fight, clash: Clash, trait: Trait, mark: Mark | None, owner: Being, party: Being, other: Being) -> None:
    if (trait.of and not is_party(trait.of, owner, party)) or not trait.applies(fight, owner, other, clash.occasion):
        return
    for effect in trait.effects:
        effect.adjust(clash, party, trait.cause)
    if trait.limit or (mark is not None and mark.lasting.endings & WHEN_USED):
        clash.used = [*(clash.used or []), (owner, trait, mark)]
