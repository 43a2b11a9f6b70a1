"""What a trait can require: of a Being, or of the Action, roll or damage at hand."""

from typing import final

from encounters.core.board.places import CLOSE, altitude
from encounters.core.board.terrain import WATER
from encounters.core.creature import DOWN, SINGLE
from encounters.vagabond.constants import SMALL
from encounters.vagabond.rules.attacks import enemies_close
from encounters.vagabond.rules.checks import CRIT, FAIL, FAIL_BY_5, FAIL_BY_10, PASS, PASS_BY_8, PASS_BY_10
from encounters.vagabond.rules.grapple import restrainer
from encounters.vagabond.rules.movement import holder_of, is_rooted
from encounters.vagabond.rules.senses import in_darkness, in_sunlight, would_perceive
from encounters.vagabond.state import Being, Fight
from encounters.vagabond.traits.trait import Occasion, Proviso

# Conditions about a Being: what it is, how it is doing, and where it stands.


@final
class HasStatus(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.has(self.value)


@final
class HasKnack(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.knacks & self.value != 0


@final
class IsKind(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.kinds & self.value != 0


@final
class SameKind(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.name == other.sheet.name


@final
class IsSelf(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject is other


@final
class IsEnemy(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.side != other.side


@final
class IsHero(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.rolls_dice


@final
class SizeAtMost(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.bulk <= self.value


@final
class Smaller(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.heft < other.sheet.heft


@final
class Larger(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.heft > other.sheet.heft


@final
class LevelAtMost(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.level <= self.value


@final
class ArmorAtMost(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.sheet.armor <= self.value


@final
class Wounded(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.own_hp() < subject.sheet.hp


@final
class Bloodied(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return 2 * subject.own_hp() <= subject.sheet.hp


@final
class HpAtMost(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.own_hp() <= self.value


@final
class FatigueAtLeast(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.fatigue >= self.value


@final
class HasLuck(Proviso):
    """It has that much Luck, and its side spends such things."""

    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.luck >= self.value and fight.is_canny(subject)


@final
class HasMana(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.mana >= self.value and fight.is_canny(subject)


@final
class HasStudied(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.studied > 0


@final
class Marked(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.mark(self.name) is not None


@final
class MarkedByOther(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        mark = subject.mark(self.name)
        return mark is not None and mark.source == other.index


@final
class HeldByOther(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return holder_of(subject) == other.index


@final
class Holding(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        for being in fight.beings:
            if holder_of(being) == subject.index and not being.out:
                return True
        return False


@final
class HoldingAnother(Proviso):
    """It holds someone, and not the other."""

    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        for being in fight.beings:
            if holder_of(being) == subject.index and not being.out:
                return holder_of(other) != subject.index
        return False


@final
class CanEscape(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return restrainer(fight, subject) is not None


@final
class CanMove(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return not is_rooted(subject)


@final
class Moved(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return (occasion.feet if subject is occasion.actor else subject.moved) >= self.value


@final
class HasActed(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return fight.round > 1 or list(fight.order).index(subject.group) < fight.turn


@final
class FirstAttack(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.swings == 0


@final
class Hits(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.hits >= self.value


@final
class Wields(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return subject.grip >> self.value & 1 != 0


@final
class Within(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        here, there = occasion.place_of(subject), occasion.place_of(other)
        board = fight.board
        return board.distance(here, subject.width, there, other.width) <= self.value and board.sees(
            here, subject.width, there, other.width
        )


@final
class Sees(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return would_perceive(fight, subject, other, occasion.actor, occasion.place) and fight.board.sees(
            occasion.place_of(subject), subject.width, occasion.place_of(other), other.width
        )


@final
class Leaving(Proviso):
    """The move that it is about to make ends out of the other's reach."""

    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return fight.board.distance(occasion.aim, subject.width, other.at, other.width) > CLOSE


@final
class AllyBesideOther(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return enemies_close(fight, other, occasion, SMALL, subject) > 0


@final
class EnemiesClose(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return enemies_close(fight, subject, occasion, SMALL, subject) >= self.value


@final
class InSunlight(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return in_sunlight(fight, subject)


@final
class InDarkness(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        actor = occasion.actor
        home, actor.at = actor.at, occasion.place
        is_dark = in_darkness(fight, subject)
        actor.at = home
        return is_dark


@final
class InWater(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        place = occasion.place_of(subject)
        return fight.board.terrain_at(place) == WATER and altitude(place) == 0


@final
class Flying(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return altitude(occasion.place_of(subject)) > 0


@final
class RoundAtMost(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return fight.round <= self.value


@final
class Fleeing(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        return fight.broken[subject.group] != 0


@final
class CorpseAbout(Proviso):
    def holds(self, fight: Fight, subject: Being, other: Being, occasion: Occasion) -> bool:
        for being in fight.beings:
            if being.out == DOWN:
                return True
        return False


# Conditions about what is going on: the Action, the roll, and the damage.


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
