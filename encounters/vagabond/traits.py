"""What a trait is made of: a trigger, provisos, and an effect. Riders and Spells are made of the same parts."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

if TYPE_CHECKING:
    from encounters.vagabond.clash import Clash
    from encounters.vagabond.fight import Being, Fight
    from encounters.vagabond.sheets import Act

# Who receives a trait's effect.
TO_OTHER: Final = 0
TO_SELF: Final = 1
RECIPIENTS: Final = ("other", "self")

# How a Lasting effect runs out.
COUNTDOWN: Final = 0
UNTIL_TURN: Final = 1
"""When its source's Turn next starts, or the one that many Rounds on."""
WHOLE_FIGHT: Final = 2
HELD: Final = 3
"""A grapple: until the bearer escapes or the source lets go."""


@final
class Occasion:
    """What is going on when a trait is asked about. `actor` is at `place`, which it may not yet have moved to."""

    def __init__(self, actor: "Being", target: "Being", act: "Act | None") -> None:
        self.actor = actor
        self.target = target
        self.act = act
        self.place = actor.at
        self.feet = actor.moved
        """How far the actor has moved this Turn."""
        self.grade: i64 = 0
        self.amount: i64 = 0
        self.save: i64 = 0

    def place_of(self, being: "Being") -> i64:
        return self.place if being is self.actor else being.at


class Proviso:
    """A condition on a trait. `subject` is the trait's owner, or the other party if `of_other`."""

    def __init__(self, value: i64 = 0) -> None:
        self.value = value
        self.of_other = False
        self.negated = False
        self.text = ""

    def holds(self, fight: "Fight", subject: "Being", other: "Being", occasion: Occasion) -> bool:
        raise NotImplementedError


class Effect:
    """A subclass overrides the one hook that suits it."""

    def stand(self, fight: "Fight", owner: "Being") -> None:
        """Change a standing fact about the owner. Such facts are worked out afresh whenever they may have changed."""

    def adjust(self, clash: "Clash", owner: "Being", why: str) -> None:
        """Change the terms of a roll that the owner is party to."""

    def apply(self, fight: "Fight", owner: "Being", recipient: "Being", occasion: Occasion) -> None:
        """Make something happen."""

    def inflicts(self) -> i64:
        """The Statuses that it gives."""
        return 0

    def sway(self) -> float:
        """About how many of the recipient's Turns it takes away, or is worth to an Ally."""
        return 0.0

    def words(self) -> str:
        raise NotImplementedError


@final
class Trait:
    def __init__(self, name: str, when: i64, provisos: list[Proviso], effects: list[Effect]) -> None:
        self.name = name
        self.when = when
        self.provisos = vec[Proviso](provisos)
        self.effects = vec[Effect](effects)
        self.to: i64 = TO_OTHER
        self.save: i64 = 0
        """The Saves that avoid it, of which a Hero takes the best."""
        self.save_bonus: i64 = 0

    def applies(self, fight: "Fight", owner: "Being", other: "Being", occasion: Occasion) -> bool:
        for proviso in self.provisos:
            if proviso.of_other:
                holds = proviso.holds(fight, other, owner, occasion)
            else:
                holds = proviso.holds(fight, owner, other, occasion)
            if holds == proviso.negated:
                return False
        return True


def triggers_of(traits: vec[Trait]) -> i64:
    triggers: i64 = 0
    for trait in traits:
        triggers |= trait.when
    return triggers


@final
class Lasting:
    """Statuses and traits that stay on a Being for a time. A new one replaces any of the same name."""

    def __init__(self, name: str, statuses: i64, clock: i64, length: i64, traits: list[Trait]) -> None:
        self.name = name
        self.statuses = statuses
        self.clock = clock
        self.length = length
        """The Countdown die's sides, or a number of Rounds."""
        self.traits = vec[Trait](traits)
        self.triggers = triggers_of(self.traits)


@final
class Mark:
    """A Lasting effect on one Being. It is never changed, so copies of a fight can share it."""

    def __init__(self, lasting: Lasting, source: i64, left: i64) -> None:
        self.lasting = lasting
        self.source = source
        self.left = left
