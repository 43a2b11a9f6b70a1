"""Conditions about what is going on: the Action, the roll, and the damage."""

from typing import final

from encounters.core.creature import SINGLE
from encounters.vagabond.checks import CRIT, FAIL, FAIL_BY_5, FAIL_BY_10, PASS, PASS_BY_8, PASS_BY_10
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.traits import Occasion, Proviso


@final
class OfKind(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.act is not None and self.value >> occasion.act.kind & 1 != 0


@final
class ActionNamed(Proviso):
    """What follows the name in brackets does not count."""

    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.act is not None and occasion.act.name.partition(" (")[0].lower() == self.name


@final
class WithProperty(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.act is not None and occasion.act.properties & self.value != 0


@final
class IsArea(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.act is not None and occasion.act.shape != SINGLE


@final
class IsHealing(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.act is not None and occasion.act.restores


@final
class DamageOfType(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.types & self.value != 0


@final
class WeakToIt(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.weak & occasion.types != 0


@final
class AmountAtLeast(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.amount >= self.value


@final
class Crit(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.grade == CRIT


@final
class PassedBy(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.grade >= (PASS_BY_10 if self.value > 8 else PASS_BY_8 if self.value else PASS)


@final
class FailedBy(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return FAIL_BY_10 <= occasion.grade <= (FAIL_BY_10 if self.value > 5 else FAIL_BY_5 if self.value else FAIL)


@final
class Favored(Proviso):
    """The roll leans the attacker's way."""

    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.edge > 0


@final
class WithSave(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.save & self.value != 0


@final
class Defending(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.is_defence and occasion.save & self.value != 0


@final
class Against(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.against & self.value != 0


@final
class Escaping(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.is_escape


@final
class Landed(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return occasion.landed
