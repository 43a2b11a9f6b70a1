"""Vagabond's State."""

from dataclasses import dataclass
from typing import cast, final
from zlib import crc32

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.scenario import Scenario
from encounters.core.state import State
from encounters.core.unit import Unit
from encounters.vagabond.sheets import Sheet
from encounters.vagabond.traits import Mark


@final
@dataclass(frozen=True)
class Settings:
    """The rulings that tables differ on."""

    chase: bool = False


@final
class Being(Unit):
    def __init__(self, index: i64, id: str, sheet: Sheet, side: i64, group: i64) -> None:
        super().__init__(index, id, sheet, side, group)
        self.sheet = sheet
        self.actions: i64 = 0
        self.moved: i64 = 0
        """Feet travelled this Turn."""
        self.spent: i64 = 0
        """Speed used this Turn."""
        self.grip: i64 = 1
        """The flag of the set of weapons in hand."""
        self.plain_statuses: i64 = 0
        """Statuses with no clock: Prone, and those that it began the fight with."""
        self.marks = vec[Mark]()
        """Replaced, never changed in place."""

        # Standing facts, worked out by `statuses.refresh`.
        self.triggers = sheet.triggers
        self.knacks = sheet.knacks

    @property
    def mark_codes(self) -> vec[i64]:
        """The marks as integers, for snapshots."""
        return vec[i64]([crc32(m.lasting.name.encode()) << 24 | m.source << 16 | m.left for m in self.marks])

    def load(self, other: Unit) -> None:
        super().load(other)
        being = cast(Being, other)
        self.actions = being.actions
        self.moved = being.moved
        self.spent = being.spent
        self.grip = being.grip
        self.plain_statuses = being.plain_statuses
        self.marks = being.marks
        self.triggers = being.triggers
        self.knacks = being.knacks


@final
class Fight(State):
    def __init__(self, scenario: Scenario, settings: Settings) -> None:
        beings = [
            Being(index, member.id, cast(Sheet, member.creature), scenario.groups[member.group].side, member.group)
            for index, member in enumerate(scenario.members)
        ]
        super().__init__(scenario, [being for being in beings])  # noqa: C416 - list[Being] is no list[Unit]
        self.settings = settings
        self.beings = vec[Being](beings)
        self.is_dark = scenario.scene.light == "dark"
        self.is_sunlit = scenario.scene.light == "sun"
        self.morale_tests = vec[i64]([0] * len(scenario.groups))
        """For each Group, the Morale triggers that it has already met, as flags."""

    def blank(self) -> State:
        return Fight(self.scenario, self.settings)

    def load(self, other: State) -> None:
        super().load(other)
        for group in range(len(self.morale_tests)):
            self.morale_tests[group] = cast(Fight, other).morale_tests[group]
