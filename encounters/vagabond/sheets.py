"""Stat blocks, of Heroes and enemies alike."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import Action, Creature
from encounters.vagabond.terms import MEDIUM, MELEE, RANGED, WIDTHS
from encounters.vagabond.traits import Proviso, Trait, triggers_of

NO_SLOT: Final = -1
EVERY_GRIP: Final = -1


@final
class Act(Action):
    """An Action. A Combo is one whose `parts` are the attacks that it makes."""

    def __init__(self, name: str, kind: i64, reach: i64) -> None:
        super().__init__(name, reach, kind == MELEE)
        self.kind = kind
        self.count: i64 = 0
        self.sides: i64 = 0
        self.bonus: i64 = 0
        self.explode: i64 = 0
        self.types: i64 = 0
        """Damage types and materials. Where it has several kinds of blow, the attacker picks."""
        self.properties: i64 = 0
        self.parts = vec[Act]()
        self.riders = vec[Trait]()
        self.needs = vec[Proviso]()

        self.save: i64 = 0
        """Saves that take the place of Block and Dodge."""
        self.half_on_pass = False
        self.recharge: i64 = 0
        """The sides of its Countdown die."""
        self.uses: i64 = 0
        self.slot: i64 = NO_SLOT
        """The counter that holds its Countdown, or the uses spent."""

        self.difficulty: i64 = 0
        """Of the Check that a Hero makes with it."""
        self.stat: i64 = 0
        self.crit_on: i64 = 20
        self.crit_dice: i64 = 0
        self.grips: i64 = EVERY_GRIP
        """Which of the Hero's sets of weapons in hand allow it, as flags."""

    def is_attack(self) -> bool:
        return self.kind == MELEE or self.kind == RANGED

    def harms(self) -> bool:
        return self.count > 0 or self.bonus > 0


@final
class Sheet(Creature):
    def __init__(self, name: str, hp: i64, speed: i64, acts: list[Act], traits: list[Trait]) -> None:
        super().__init__(name, hp, speed, [act for act in acts])  # noqa: C416 - list[Act] is no list[Action]
        self.acts = vec[Act](acts)
        self.traits = vec[Trait](traits)
        self.triggers = triggers_of(self.traits)
        self.recharging = vec[Act]([act for act in acts if act.recharge])
        self.rolls_dice = False
        """Only Heroes make Checks and Saves."""
        self.level: i64 = 1
        """A Hero's Level, or an enemy's Hit Dice."""
        self.threat_level = 0.0
        self.swim: i64 = 0
        self.climb: i64 = 0
        self.knacks: i64 = 0
        self.innate: i64 = 0
        """Statuses that it always has."""
        self.immune: i64 = 0
        self.weak: i64 = 0
        self.status_immune: i64 = 0
        self.endure: i64 = 20
        self.reflex: i64 = 20
        self.will: i64 = 20
        self.brawl: i64 = 20
        self.shield_grips: i64 = 0
        self.set_size(MEDIUM)

    def set_size(self, size: i64) -> None:
        """Small Beings block nobody, and nobody blocks one that is two Sizes larger."""
        self.bulk = size
        self.width = WIDTHS[size]
        self.slips_past = max(size - 2, 0)
