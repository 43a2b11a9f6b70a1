"""Effects that only enemies have."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import SINGLE
from encounters.core.scenario import NOBODY
from encounters.core.unit import WAITING
from encounters.vagabond.deeds import bring_in
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.harm import WITHERED, leave
from encounters.vagabond.traits import Effect, Mark, Occasion, Proviso

STUMPS: Final = "stumps"
SPROUTED: Final = "sprouted"
"""Marks that count the parts severed, and those grown beyond the first from each stump."""


@final
class Wither(Effect):
    """The damage just dealt also comes off the Maximum HP of a recipient that is Withered. The mark keeps the count."""

    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        _add(recipient, WITHERED, occasion.amount)

    def sway(self) -> float:
        return 0.1


def _tally(being: Being, name: str) -> i64:
    """A mark's count starts at 1."""
    mark = being.mark(name)
    return 0 if mark is None else mark.left - 1


def _add(being: Being, name: str, more: i64) -> None:
    mark = being.mark(name)
    if mark is not None:
        counted = mark.with_left(mark.left + more)
        being.marks = vec[Mark]([counted if one is mark else one for one in being.marks])


@final
class PartsLost(Proviso):
    """It has at least `value` fewer severable parts than it started with. Below 0, it may have grown some."""

    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return _tally(subject, STUMPS) - _tally(subject, SPROUTED) >= self.value


@final
class CalledShot(Effect):
    """`landed` says whether the attacker aims at a part. By default it does if its usual blow deals `value` or more."""

    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        act = occasion.act
        occasion.landed = False
        if act is not None and act.shape == SINGLE:
            usual = act.count * (act.sides + 1) // 2 + act.bonus - owner.sheet.armor
            occasion.landed = fight.dice.choose(occasion.actor, "Aim to sever a part", 0 < self.value <= usual)


@final
class Sever(Effect):
    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        _add(recipient, STUMPS, 1)


@final
class Regrow(Effect):
    """`value` parts grow from one stump."""

    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        if self.would_change(fight, owner, recipient, occasion):
            _add(recipient, STUMPS, -1)
            _add(recipient, SPROUTED, self.value - 1)

    def would_change(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> bool:
        return _tally(recipient, STUMPS) > 0


@final
class Split(Effect):
    """The owner gives way to two waiting Beings of this name, each with half its HP, rounded up."""

    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        whole = fight.scenario.members[owner.index].summoner
        whole = owner.index if whole == NOBODY else whole
        pieces = [
            being
            for being in fight.beings
            if being.out == WAITING
            and fight.scenario.members[being.index].summoner == whole
            and being.sheet.name.lower() == self.name
        ]
        hp = (owner.hp + 1) // 2
        if len(pieces) >= 2 and not owner.out and bring_in(fight, pieces[0], owner.at, owner.width, hp):
            leave(fight, owner, WAITING, False)
            bring_in(fight, pieces[1], owner.at, owner.width, hp)
