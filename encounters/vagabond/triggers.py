"""Setting off traits and riders."""

from mypy_extensions import i64

from encounters.core.events import Triggered
from encounters.vagabond.checks import PASS
from encounters.vagabond.defence import roll_save
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.traits import TO_SELF, Occasion, Trait


def fire(fight: Fight, owner: Being, trigger: i64, other: Being, occasion: Occasion) -> None:
    """Where the occasion has no other party, a mark's traits take the mark's source for one."""
    for trait in owner.sheet.traits:
        if trait.when & trigger:
            run(fight, trait, owner, other, occasion)
    for mark in owner.marks:
        for trait in mark.lasting.traits:
            if trait.when & trigger:
                run(fight, trait, owner, fight.beings[mark.source] if other is owner else other, occasion)


def run(fight: Fight, trait: Trait, owner: Being, other: Being, occasion: Occasion) -> None:
    recipient = owner if trait.to == TO_SELF else other
    if recipient.out or not trait.applies(fight, owner, other, occasion):
        return
    if fight.sink is not None and trait.name:
        fight.sink.append(Triggered(owner.index, trait.name))
    if trait.save and roll_save(fight, owner, recipient, trait.save, trait.save_bonus) >= PASS:
        return
    for effect in trait.effects:
        effect.apply(fight, owner, recipient, occasion)
