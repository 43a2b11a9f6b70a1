"""Effects that hold for a time, and those that start and end them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.board.places import NOWHERE
from encounters.core.dice import CHANCE
from encounters.core.rolls import total
from encounters.vagabond.constants import STATUSES, names_of, titled
from encounters.vagabond.rules.forced_movement import after_affliction, update_patch_marks
from encounters.vagabond.rules.statuses import add_mark, cure, remove_mark, resists
from encounters.vagabond.state import Being, VagabondState
from encounters.vagabond.traits.firing import run, would_change
from encounters.vagabond.traits.trait import (
    COUNTDOWN,
    FOCUS,
    HELD,
    INSIDE,
    THROUGH_TURN,
    UNTIL_TURN,
    WHEN_HURT,
    WHEN_USED,
    Effect,
    EffectMark,
    LastingEffect,
    Situation,
    Trait,
)

# Effects that hold for as long as their trait's provisos do.

_TURNS_LOST: Final = {
    "vulnerable": 0.4, "berserk": 0.15, "blinded": 0.55, "burning": 0.0, "charmed": 0.3, "confused": 0.35,
    "dazed": 0.35, "fatigued": 0.05, "frightened": 0.35, "incapacitated": 1.1, "invisible": 0.5, "paralyzed": 1.1,
    "prone": 0.25, "restrained": 0.5, "sickened": 0.03, "suffocating": 0.03, "unconscious": 1.1,
}  # fmt: skip


def status_value(statuses: i64) -> float:
    """The share of a Turn's output that the worst of some Statuses takes away."""
    return max([0.0, *(_TURNS_LOST[name] for name in names_of(STATUSES, statuses))])


@final
class Have(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.conditions |= self.value

    def condition_value(self) -> float:
        return status_value(self.value)


@final
class Knack(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.knacks |= self.value

    def condition_value(self) -> float:
        return 0.2


@final
class Lack(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.knacks &= ~self.value

    def condition_value(self) -> float:
        return 0.2


@final
class Shrug(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.status_immune |= self.value

    def condition_value(self) -> float:
        return 0.05


@final
class Speed(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.speed_bonus += self.value

    def condition_value(self) -> float:
        return 0.01 * float(abs(self.value))


@final
class SpeedAtMost(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.speed_cap = min(owner.speed_cap, self.value)

    def condition_value(self) -> float:
        return 0.2


@final
class AttacksPerAction(Effect):
    def stand(self, fight: VagabondState, owner: Being) -> None:
        owner.attacks = max(owner.attacks, self.value)

    def condition_value(self) -> float:
        return float(self.value - 1)


# Effects that start and end lasting effects, and those that hold other effects.

_TURNS_THAT_MATTER: Final = 3.0
"""However long an effect lasts, a fight is mostly decided in this many."""
_BITE_SWAY: Final = 0.1


def _turns(lasting: LastingEffect) -> float:
    if lasting.clock == THROUGH_TURN or lasting.endings & (WHEN_USED | WHEN_HURT):
        return 1.0
    if lasting.clock == UNTIL_TURN:
        return min(float(lasting.length), _TURNS_THAT_MATTER)
    if lasting.clock == FOCUS or lasting.clock == HELD or lasting.save:
        return 1.6
    return _TURNS_THAT_MATTER * (0.8 if lasting.clock == COUNTDOWN else 1.0)


class Afflict(Effect):
    def __init__(self, lasting: LastingEffect) -> None:
        super().__init__()
        self.lasting: Final = lasting

    def apply(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> None:
        if not recipient.out and not (owner.out and (self.lasting.clock == HELD or self.lasting.clock == FOCUS)):
            add_mark(fight, recipient, self.lasting, owner)
            owner.is_holding = owner.is_holding or self.lasting.clock == HELD
            after_affliction(fight, recipient)

    def would_change(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> bool:
        lasting = self.lasting
        if resists(recipient, lasting) or recipient.mark(lasting.name) is not None:
            return False
        return (
            len(lasting.traits) > 0
            or lasting.bites
            or lasting.statuses & ~recipient.conditions != 0
            or not lasting.statuses
        )

    def inflicts(self) -> i64:
        return self.lasting.statuses

    def harms(self) -> bool:
        return self.lasting.bites or any(trait.harms() for trait in self.lasting.traits)

    def condition_value(self) -> float:
        lasting = self.lasting
        each_turn = status_value(lasting.statuses) + sum([trait.condition_value() for trait in lasting.traits], 0.0)
        return (each_turn + _BITE_SWAY * float(lasting.length * i64(lasting.bites))) * _turns(lasting)


@final
class Patch(Afflict):
    """A lasting effect on the ground where the Action was aimed, out to `value` feet. It holds for anyone inside."""

    def apply(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> None:
        lasting = self.lasting
        place = recipient.at if situation.aim == NOWHERE or self.on_self else situation.aim
        kept = vec[EffectMark]([one for one in fight.patches if one.lasting.name != lasting.name or one.place != place])
        left = owner.sheet.focuses if lasting.clock == FOCUS else lasting.length
        fight.patches = append(kept, EffectMark(lasting, owner.index, left, place, self.value))
        for being in fight.beings:
            if not being.out:
                update_patch_marks(fight, being)


@final
class Cure(Effect):
    def apply(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> None:
        if not recipient.out:
            cure(fight, recipient, self.value)

    def would_change(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> bool:
        curable = recipient.plain_statuses
        for mark in recipient.marks:
            curable |= mark.lasting.statuses * i64(mark.left != INSIDE)
        return curable & self.value != 0

    def condition_value(self) -> float:
        return max(2 * status_value(self.value), 0.9)

    def words(self) -> str:
        return f"no longer {titled(STATUSES, self.value, ' or ')}"


@final
class End(Effect):
    """Ends the recipient's lasting effect of this name."""

    def apply(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> None:
        mark = recipient.mark(self.name)
        if mark is not None:
            remove_mark(fight, recipient, mark)

    def would_change(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> bool:
        return recipient.mark(self.name) is not None


@final
class Dispel(Effect):
    """Ends the Spells that the owner's enemies have put on the recipient."""

    def apply(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> None:
        for mark in recipient.marks:
            if mark.lasting.is_magic and fight.beings[mark.source].side != owner.side:
                remove_mark(fight, recipient, mark)

    def would_change(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> bool:
        return any(mark.lasting.is_magic and fight.beings[mark.source].side != owner.side for mark in recipient.marks)

    def condition_value(self) -> float:
        return 0.8


@final
class Nested(Effect):
    """One trait, or one of several chosen by a die, with the recipient as its other party."""

    def __init__(self, traits: list[Trait]) -> None:
        super().__init__()
        self.traits: Final = vec[Trait](traits)

    def apply(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> None:
        row = fight.dice.roll(total(1, len(self.traits)), owner, CHANCE) - 1 if len(self.traits) > 1 else i64(0)
        run(fight, self.traits[row], owner, recipient, situation)

    def would_change(self, fight: VagabondState, owner: Being, recipient: Being, situation: Situation) -> bool:
        """A trait that waits on a roll not yet made may still apply."""
        return any(
            len(trait.requirements) > 0 or would_change(fight, trait, owner, recipient, situation)
            for trait in self.traits
        )

    def harms(self) -> bool:
        return any(trait.harms() for trait in self.traits)

    def condition_value(self) -> float:
        values = [trait.condition_value() * (0.4 if len(trait.requirements) else 1.0) for trait in self.traits]
        return sum(values, 0.0) / len(values)
