"""What a trait is made of: a trigger, provisos, and effects. Riders and Spells are made of the same parts."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from encounters.core.board.places import NOWHERE
from encounters.core.creature import Unit

if TYPE_CHECKING:
    from encounters.vagabond.rules.attack_roll import AttackRoll
    from encounters.vagabond.stat_blocks import Act
    from encounters.vagabond.state import Being, VagabondState

NO_SLOT: Final = -1

# The parties to an occasion, as a trait's owner sees them. The last four are everyone of that kind in range.
SELF: Final = 0
OTHER: Final = 1
ACTOR: Final = 2
TARGET: Final = 3
ALLY: Final = 4
FRIEND: Final = 5
ENEMY: Final = 6
ANYONE: Final = 7
PARTIES: Final = ("self", "other", "actor", "target", "ally", "friend", "enemy", "anyone")

# How often a trait can take effect.
PER_TURN: Final = -1
PER_ROUND: Final = -2

# What gives spent uses back, or ends an effect that outlasts a fight. Each does all that those before it do.
BY_SCENE: Final = 0
BY_SHIFT: Final = 1
BY_REST: Final = 2
NEVER: Final = 3

# How a lasting effect runs out.
COUNTDOWN: Final = 0
UNTIL_TURN: Final = 1
"""When its source's Turn next starts, or the one that many Rounds on."""
THROUGH_TURN: Final = 2
"""At the end of this Turn, or with a length of 1, of its source's next."""
WHOLE_FIGHT: Final = 3
FOCUS: Final = 4
HELD: Final = 5
"""A grapple: until the bearer escapes or the source lets go."""

# What else ends it.
WHEN_HURT: Final = 1
WHEN_ACTING: Final = 2
WHEN_USED: Final = 4
WITH_SOURCE: Final = 8
ENDINGS: Final = ("hurt", "acts", "used", "source-down")

INSIDE: Final = -1
"""In place of a clock, on the mark that a patch of ground gives to those inside it."""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Situation:
    """What is going on when a trait is asked about. `actor` is at `place`, which it may not yet have moved to."""

    def __init__(self, actor: "Being", target: "Being", action: "Act | None") -> None:
        self.actor = actor
        self.target = target
        self.action = action
        self.place = actor.at
        self.feet = actor.moved
        """How far the actor has moved this Turn."""
        self.aim: i64 = NOWHERE
        """Where an area is aimed, or where the actor is going."""
        self.grade: i64 = -1
        self.edge: i64 = 0
        self.amount: i64 = 0
        self.types: i64 = 0
        self.save: i64 = 0
        self.is_defence = False
        self.against: i64 = 0
        """The Statuses that a Save would avoid or end."""
        self.is_escape = False
        self.landed = False
        """Whether the last attack or roll that a trait called for succeeded."""
        self.negated = False

    def place_of(self, being: Unit) -> i64:
        return self.place if being is self.actor else being.at

    def party(self, which: i64, owner: "Being", other: "Being") -> "Being":
        if which <= OTHER:
            return owner if which == SELF else other
        return self.actor if which == ACTOR else self.target


def is_party(which: i64, owner: "Being", being: "Being") -> bool:
    """For ALLY, FRIEND (an Ally or itself), ENEMY and ANYONE (else)."""
    if being is owner:
        return which == FRIEND
    return which == ANYONE or (being.side != owner.side) == (which == ENEMY)


class Requirement:
    """A condition on a trait, about its `subject`. For a subject other than the owner, `other` is the owner."""

    def __init__(self, value: i64 = 0, name: str = "") -> None:
        self.value = value
        self.name = name
        self.subject: i64 = SELF
        self.negated = False
        self.text = ""
        self.words = ""
        """As it is told to the GM."""

    def holds(self, fight: "VagabondState", subject: "Being", other: "Being", situation: Situation) -> bool:
        raise NotImplementedError


def all_hold(
    requirements: vec[Requirement], fight: "VagabondState", owner: "Being", other: "Being", situation: Situation
) -> bool:
    for requirement in requirements:
        subject = situation.party(requirement.subject, owner, other)
        if (
            requirement.holds(fight, subject, other if requirement.subject == SELF else owner, situation)
            == requirement.negated
        ):
            return False
    return True


class Effect:
    """A subclass overrides the one of `stand`, `adjust` and `apply` that suits it."""

    def __init__(self, value: i64 = 0, name: str = "") -> None:
        self.value = value
        self.name = name
        self.on_self = False
        self.text = ""

    def stand(self, fight: "VagabondState", owner: "Being") -> None:
        """Change a standing fact about the owner. Such facts are worked out afresh whenever they may have changed."""

    def adjust(self, attack: "AttackRoll", party: "Being", why: str) -> None:
        """Change the terms of a roll, on behalf of one party to it."""

    def apply(self, fight: "VagabondState", owner: "Being", recipient: "Being", situation: Situation) -> None:
        """Make something happen."""

    def would_change(self, fight: "VagabondState", owner: "Being", recipient: "Being", situation: Situation) -> bool:
        return True

    def inflicts(self) -> i64:
        """The Statuses that it gives."""
        return 0

    def harms(self) -> bool:
        return False

    def condition_value(self) -> float:
        """About how many Turns of the recipient's output it takes away, or adds."""
        return 0.0

    def words(self) -> str:
        return self.text


@final
class Trait:
    def __init__(self, name: str, when: i64, requirements: list[Requirement], effects: list[Effect]) -> None:
        self.name = name
        self.cause = name or "A trait"
        """What a modifier that it makes is put down to. Never empty."""
        self.when = when
        self.requirements: Final = vec[Requirement](requirements)
        self.effects = vec[Effect](effects)
        self.otherwise = vec[Effect]()
        """What happens if the Save is passed."""
        self.of: i64 = SELF
        """Whose trigger it waits on."""
        self.to: i64 = OTHER
        self.range: i64 = 0
        self.save: i64 = 0
        """The Saves that avoid it, of which a Hero takes the best."""
        self.save_bonus: i64 = 0
        self.chance: i64 = 0
        self.chance_die: i64 = 0
        """If set, it takes effect only on a roll of `chance` or less."""
        self.limit: i64 = 0
        """PER_TURN, PER_ROUND, or a number of uses."""
        self.slot: i64 = NO_SLOT
        self.is_optional = False
        self.text = ""

    def applies(self, fight: "VagabondState", owner: "Being", other: "Being", situation: Situation) -> bool:
        if self.limit and self.is_spent(fight, owner):
            return False
        return all_hold(self.requirements, fight, owner, other, situation)

    def spend(self, fight: "VagabondState", owner: "Being") -> None:
        if self.limit:
            owner.counters[self.slot] = owner.counters[self.slot] + 1 if self.limit > 0 else self._now(fight)

    def inflicts(self) -> i64:
        statuses: i64 = 0
        for effect in self.effects:
            statuses |= effect.inflicts()
        return statuses

    def harms(self) -> bool:
        return any(effect.harms() for effect in self.effects)

    def condition_value(self) -> float:
        """Halved for a Save, and again for a chance."""
        condition_value = sum([effect.condition_value() for effect in self.effects], 0.0)
        return condition_value * (0.5 if self.save else 1.0) * (0.5 if self.chance_die else 1.0)

    def is_spent(self, fight: "VagabondState", owner: "Being") -> bool:
        used = owner.counters[self.slot]
        return used >= self.limit if self.limit > 0 else used == self._now(fight)

    def _now(self, fight: "VagabondState") -> i64:
        return (fight.round + 1 << 8) + fight.turn * i64(self.limit == PER_TURN)


def triggers_of(traits: vec[Trait]) -> i64:
    triggers: i64 = 0
    for trait in traits:
        triggers |= trait.when
    return triggers


@final
class LastingEffect:
    """Statuses and traits that stay on a Being or a patch of ground. A new one replaces any of the same name."""

    def __init__(self, name: str, statuses: i64, clock: i64, length: i64, traits: list[Trait]) -> None:
        self.name = name
        self.statuses = statuses
        self.first_status = statuses & -statuses
        self.clock = clock
        self.length = length
        """The Countdown die's sides, or a number of Rounds."""
        self.traits: Final = vec[Trait](traits)
        self.triggers = triggers_of(self.traits)
        self.endings: i64 = 0
        self.save: i64 = 0
        """Saves that the bearer makes at the start of each Turn, to end it."""
        self.bites = False
        """Each roll of its Countdown die is also dealt as damage."""
        self.types: i64 = 0
        self.ended_by: i64 = BY_SCENE
        self.is_magic = False
        self.is_boon = False
        """It comes from an Action meant for the source's own side."""


@final
@mypyc_attr(acyclic=True)
class EffectMark:
    """A lasting effect in force. It is never changed, so copies of a fight can share it.

    `left` is the die or the Rounds left. For a Focus, it is how many newer ones would crowd this one out.
    """

    def __init__(self, lasting: LastingEffect, source: i64, left: i64, place: i64 = NOWHERE, radius: i64 = 0) -> None:
        self.lasting: Final = lasting
        self.source = source
        self.left = left
        self.place = place
        self.radius = radius

    def with_left(self, left: i64) -> "EffectMark":
        return self if left == self.left else EffectMark(self.lasting, self.source, left, self.place, self.radius)
