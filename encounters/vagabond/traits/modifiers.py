"""Effects that change the terms of a roll."""

from typing import Final, final

from mypy_extensions import i64

from encounters.core.rolls import ON_TOP
from encounters.vagabond.rules.attack_roll import LANDS, TARGET_DEFENDS, Clash
from encounters.vagabond.rules.damage import is_immune
from encounters.vagabond.state import Being
from encounters.vagabond.traits.trait import Effect

_EDGE: Final = 0.3
"""What Favor or Hinder is worth, as a share of a Turn."""


def _expose(clash: Clash, being: Being, why: str) -> None:
    if being is clash.occasion.actor:
        clash.attacker_exposed = why
    else:
        clash.target_exposed = why


@final
class ExtraDice(Effect):
    def __init__(self, count: i64, sides: i64) -> None:
        super().__init__(count)
        self.sides = sides

    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.add_dice(self.value, self.sides)
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.1 * float(self.value * (self.sides + 1))


@final
class Favor(Effect):
    """The roll leans the party's way, whoever makes it."""

    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.tilt(party, why)

    def sway(self) -> float:
        return _EDGE


@final
class Hinder(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.tilt(clash.other_than(party), why)

    def sway(self) -> float:
        return _EDGE


@final
class Expose(Effect):
    """The other party counts as Vulnerable."""

    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        _expose(clash, clash.other_than(party), why)

    def sway(self) -> float:
        return _EDGE


@final
class Exposed(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        _expose(clash, party, why)

    def sway(self) -> float:
        return _EDGE


@final
class Unflanked(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.ignores_flank |= 1 if party is clash.occasion.actor else 2


@final
class BarFavor(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.bars_favor = True
        clash.note(why, self.text)


@final
class BarHinder(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.bars_hinder = True
        clash.note(why, self.text)


@final
class CritSooner(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.crit_on -= self.value
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.1 * float(self.value)


@final
class BestOf(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.best_of = max(clash.attempt.best_of, min(self.value, 3))
        clash.note(why, self.text)

    def sway(self) -> float:
        return _EDGE


@final
class CheckBonus(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.difficulty -= self.value
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.08 * float(abs(self.value))


@final
class CheckDie(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.die = self.value
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.2


@final
class Drops(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.attempt.drops = min(self.value, 7)
        clash.note(why, self.text)


@final
class Unavoidable(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        if clash.mode >= TARGET_DEFENDS:
            clash.mode = LANDS
        clash.note(why, self.text)


@final
class ExtraDie(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.add_dice(self.value, 0)
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.7


@final
class Bonus(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        if clash.count or clash.bonus > 0:
            clash.bonus += self.value
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.2 * float(abs(self.value))


@final
class PerDie(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.per_die = min(max(clash.per_die + self.value, -30), 30)
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.25 * float(abs(self.value))


@final
class DieStep(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        if 4 <= clash.sides <= 12:
            clash.sides = min(max(clash.sides + 2 * self.value, 4), 12)
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.25


@final
class DieAtLeast(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        if clash.count == 0 and clash.bonus > 0:
            clash.count, clash.bonus = 1, clash.bonus - 1
        clash.sides = max(clash.sides, self.value)


@final
class Explode(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.explode |= self.value
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.2


@final
class CritDice(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.crit_dice = min(clash.crit_dice + self.value, 15)


@final
class CritExplode(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.crit_explode = ON_TOP


@final
class Pierce(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.armor = max(clash.armor - self.value, 0)
        clash.note(why, self.text)


@final
class Armor(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        act = clash.occasion.act
        if act is not None and act.is_attack():
            clash.armor = min(max(clash.armor + self.value, 0), 1000)

    def sway(self) -> float:
        return 0.2 * float(abs(self.value))


@final
class Halve(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.halvings = min(clash.halvings + 1, 6)
        clash.note(why, self.text)

    def sway(self) -> float:
        return 0.5


@final
class Double(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.halvings = max(clash.halvings - 1, -6)
        clash.note(why, self.text)

    def sway(self) -> float:
        return 1.0


@final
class Immune(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.is_immune = True

    def sway(self) -> float:
        return 0.8


@final
class IgnoreImmunity(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.is_immune = False


@final
class Weak(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.is_weak = True

    def sway(self) -> float:
        return 0.8


@final
class AddTypes(Effect):
    def adjust(self, clash: Clash, party: Being, why: str) -> None:
        clash.occasion.types |= self.value
        sheet = clash.occasion.target.sheet
        clash.is_weak = clash.is_weak or sheet.weak & self.value != 0
        clash.is_immune = is_immune(sheet, clash.occasion.types)

    def sway(self) -> float:
        return 0.1
