"""The closed set of conditions that a trait or an Action can have."""

from typing import final

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.flanking import enemies_close
from encounters.vagabond.terms import SMALL
from encounters.vagabond.traits import Occasion, Proviso


@final
class HasStatus(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.has(self.value)


@final
class SizeAtMost(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.bulk <= self.value


@final
class Moved(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return (occasion.feet if subject is occasion.actor else subject.moved) >= self.value


@final
class AllyBesideOther(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return enemies_close(fight, other, occasion, SMALL, subject) > 0


@final
class InSunlight(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return fight.is_sunlit
