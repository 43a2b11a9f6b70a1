"""Effects that change the terms of a roll."""

from typing import Final, final

from mypy_extensions import i64

from encounters.core.rolls import ON_TOP
from encounters.vagabond.rules.attack_roll import LANDS, TARGET_DEFENDS, AttackRoll
from encounters.vagabond.rules.damage import is_immune
from encounters.vagabond.state import Being
from encounters.vagabond.traits.trait import Effect

_EDGE: Final = 0.3
"""What Favor or Hinder is worth, as a share of a Turn."""


def _expose(attack: AttackRoll, being: Being, why: str) -> None:
    if being is attack.situation.actor:
        attack.attacker_exposed = why
    else:
        attack.target_exposed = why


@final
class ExtraDice(Effect):
    def __init__(self, count: i64, sides: i64) -> None:
        super().__init__(count)
        self.sides = sides

    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.add_dice(self.value, self.sides)
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.1 * float(self.value * (self.sides + 1))


@final
class Favor(Effect):
    """The roll leans the party's way, whoever makes it."""

    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.give_edge(party, why)

    def condition_value(self) -> float:
        return _EDGE


@final
class Hinder(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.give_edge(attack.other_than(party), why)

    def condition_value(self) -> float:
        return _EDGE


@final
class Expose(Effect):
    """The other party counts as Vulnerable."""

    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        _expose(attack, attack.other_than(party), why)

    def condition_value(self) -> float:
        return _EDGE


@final
class Exposed(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        _expose(attack, party, why)

    def condition_value(self) -> float:
        return _EDGE


@final
class Unflanked(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.ignores_flank |= 1 if party is attack.situation.actor else 2


@final
class BarFavor(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.bars_favor = True
        attack.note(why, self.text)


@final
class BarHinder(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.bars_hinder = True
        attack.note(why, self.text)


@final
class CritSooner(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.crit_on -= self.value
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.1 * float(self.value)


@final
class BestOf(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.best_of = max(attack.terms.best_of, min(self.value, 3))
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return _EDGE


@final
class CheckBonus(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.difficulty -= self.value
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.08 * float(abs(self.value))


@final
class CheckDie(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.die = self.value
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.2


@final
class Drops(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.terms.drops = min(self.value, 7)
        attack.note(why, self.text)


@final
class Unavoidable(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        if attack.mode >= TARGET_DEFENDS:
            attack.mode = LANDS
        attack.note(why, self.text)


@final
class ExtraDie(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.add_dice(self.value, 0)
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.7


@final
class Bonus(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        if attack.count or attack.bonus > 0:
            attack.bonus += self.value
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.2 * float(abs(self.value))


@final
class PerDie(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.per_die = min(max(attack.per_die + self.value, -30), 30)
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.25 * float(abs(self.value))


@final
class DieStep(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        if 4 <= attack.sides <= 12:
            attack.sides = min(max(attack.sides + 2 * self.value, 4), 12)
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.25


@final
class DieAtLeast(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        if attack.count == 0 and attack.bonus > 0:
            attack.count, attack.bonus = 1, attack.bonus - 1
        attack.sides = max(attack.sides, self.value)


@final
class Explode(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.explode |= self.value
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.2


@final
class CritDice(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.crit_dice = min(attack.crit_dice + self.value, 15)


@final
class CritExplode(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.crit_explode = ON_TOP


@final
class Pierce(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.armor = max(attack.armor - self.value, 0)
        attack.note(why, self.text)


@final
class ArmorBonus(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        action = attack.situation.action
        if action is not None and action.is_attack():
            attack.armor = min(max(attack.armor + self.value, 0), 1000)

    def condition_value(self) -> float:
        return 0.2 * float(abs(self.value))


@final
class Halve(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.halvings = min(attack.halvings + 1, 6)
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 0.5


@final
class Double(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.halvings = max(attack.halvings - 1, -6)
        attack.note(why, self.text)

    def condition_value(self) -> float:
        return 1.0


@final
class Immune(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.is_immune = True

    def condition_value(self) -> float:
        return 0.8


@final
class IgnoreImmunity(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.is_immune = False


@final
class Weak(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.is_weak = True

    def condition_value(self) -> float:
        return 0.8


@final
class AddTypes(Effect):
    def adjust(self, attack: AttackRoll, party: Being, why: str) -> None:
        attack.situation.types |= self.value
        sheet = attack.situation.target.sheet
        attack.is_weak = attack.is_weak or sheet.weak & self.value != 0
        attack.is_immune = is_immune(sheet, attack.situation.types)

    def condition_value(self) -> float:
        return 0.1
