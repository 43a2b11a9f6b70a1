"""The closed set of things that a trait or a rider can do."""

from typing import Final, final

from mypy_extensions import i64

from encounters.vagabond.clash import Clash
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.statuses import knock_prone
from encounters.vagabond.terms import PRONE, STATUSES, titled
from encounters.vagabond.traits import Effect, Occasion

_PRONE_SWAY: Final = 0.25


@final
class Expose(Effect):
    """The other party counts as Vulnerable."""

    def adjust(self, clash: Clash, owner: Being, why: str) -> None:
        if owner is clash.occasion.actor:
            clash.target_exposed = clash.target_exposed or why
        else:
            clash.attacker_exposed = clash.attacker_exposed or why

    def words(self) -> str:
        return "the other is Vulnerable to it"


@final
class Have(Effect):
    """The owner has a Status for as long as the trait's provisos hold."""

    def __init__(self, statuses: i64) -> None:
        self.statuses = statuses

    def stand(self, fight: Fight, owner: Being) -> None:
        owner.conditions |= self.statuses

    def words(self) -> str:
        return titled(STATUSES, self.statuses)


@final
class KnockProne(Effect):
    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        knock_prone(fight, recipient)

    def inflicts(self) -> i64:
        return PRONE

    def sway(self) -> float:
        return _PRONE_SWAY

    def words(self) -> str:
        return "Prone"
