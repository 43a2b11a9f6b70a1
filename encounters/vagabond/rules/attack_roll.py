"""One Action against one Being: its terms, and the dice that follow from them alone.

Play rolls a AttackRoll and forecasts walk it, so the two cannot disagree.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from encounters.core.containers import Memo
from encounters.core.dice import ATTACK, DAMAGE, DEFENCE, SAVE, Dice
from encounters.core.forecast import Forecast, forecast_of
from encounters.core.rolls import MAX_DICE, Roll, mixed
from encounters.vagabond.rules.checks import CRIT, FAIL_BY_10, PASS, CheckTerms
from encounters.vagabond.state import Being
from encounters.vagabond.traits.trait import EffectMark, Situation, Trait

# Who rolls the d20, and what a pass does.
LANDS: Final = 0
ALWAYS_CRITS: Final = 1
ATTACKER_CHECKS: Final = 2
TARGET_DEFENDS: Final = 3
SAVE_NEGATES: Final = 4
SAVE_HALVES: Final = 5

EXTRA_SIDES: Final = (4, 6, 8, 10, 12, 20)
_EXTRA_BITS: Final = 4

_DAMAGE_ROLLS: Final[Memo[Roll]] = Memo()
_FORECASTS: Final[Memo[Forecast]] = Memo(1 << 15)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class AttackRoll:
    """Scratch space: the next weighing overwrites it."""

    def __init__(self, anyone: Being) -> None:
        self.situation: Final = Situation(anyone, anyone, None)
        self.terms: Final = CheckTerms()
        self.base: Final = CheckTerms()
        self.spare: Final = CheckTerms()
        self.notes: list[str] | None = None
        """If set, it collects the cause of each modifier."""
        self.used: list[tuple[Being, Trait, EffectMark | None]] | None = None
        """Limited traits that have changed the terms, and are spent if the roll is really made."""
        self.mode: i64 = LANDS
        self.is_idle = False
        """None of its riders would change anything."""
        self.is_flat = False
        self.ignores_flank: i64 = 0
        """As flags: 1 for the attacker, 2 for the target."""
        self.crit_explode: i64 = 0
        self.attacker_exposed = ""
        """Why the attacker is Vulnerable, if it is."""
        self.target_exposed = ""

        self.count: i64 = 0
        self.sides: i64 = 0
        self.extra: i64 = 0
        """Dice of other sizes: four bits of count for each of EXTRA_SIDES."""
        self.explode: i64 = 0
        self.bonus: i64 = 0
        self.per_die: i64 = 0
        self.crit_dice: i64 = 0
        self.crit_bonus: i64 = 0
        self.halvings: i64 = 0
        """Negative for doubling."""
        self.armor: i64 = 0
        self.is_immune = False
        self.is_weak = False

    def roller(self) -> Being:
        return self.situation.actor if self.mode <= ATTACKER_CHECKS else self.situation.target

    def give_edge(self, toward: Being, why: str) -> None:
        """Favor for the roller if it is `toward`; Hinder if it is the other party."""
        if toward is self.roller():
            self.terms.favors += 1
            self.note(why, "Favor")
        else:
            self.terms.hinders += 1
            self.note(why, "Hinder")

    def other_than(self, being: Being) -> Being:
        return self.situation.target if being is self.situation.actor else self.situation.actor

    def note(self, why: str, what: str) -> None:
        if self.notes is not None:
            self.notes.append(f"{why}: {what}")

    def add_dice(self, count: i64, sides: i64) -> None:
        """`sides` is one of EXTRA_SIDES, or 0 for more of the attack's own dice."""
        if self.count == 0 and self.bonus <= 0:
            return  # An Action that deals no damage gains none.
        if sides == 0 or sides == self.sides or self.count == 0:
            self.sides = sides or self.sides
            self.count = min(self.count + count, MAX_DICE) if self.sides else 0
            return
        shift = _EXTRA_BITS * min((sides - 4) >> 1, 5)
        self.extra += min(count, 15 - (self.extra >> shift & 15)) << shift

    def test(self, dice: Dice) -> i64:
        """The grade of the d20 roll. Where nobody rolls, a Hero's attack has passed and a Hero's defence has failed."""
        if self.mode <= ALWAYS_CRITS:
            return CRIT if self.mode == ALWAYS_CRITS else FAIL_BY_10
        if self.mode == TARGET_DEFENDS:
            return dice.roll_against(self.terms.check(), self.situation.target, self.situation.actor, DEFENCE)
        return dice.roll(self.terms.check(), self.roller(), ATTACK if self.mode == ATTACKER_CHECKS else SAVE)

    def lands(self, grade: i64) -> bool:
        """Whether riders apply. A passed defence stops them only if it leaves no die."""
        if self.mode <= ALWAYS_CRITS:
            return True
        if self.mode == ATTACKER_CHECKS:
            return grade >= PASS
        return grade < PASS or (self.mode == TARGET_DEFENDS and grade != CRIT and self.dice() > self.terms.drops)

    def connects(self, grade: i64) -> bool:
        """Whether damage is rolled."""
        if self.is_immune or (self.count == 0 and self.bonus <= 0):
            return False
        return self.reaches(grade)

    def reaches(self, grade: i64) -> bool:
        """Whether the target is touched at all."""
        return self.lands(grade) or (self.mode == SAVE_HALVES and grade != CRIT)

    def dice(self) -> i64:
        count, extra = self.count, self.extra
        while extra:
            count += extra & 15
            extra >>= _EXTRA_BITS
        return count

    def damage_roll(self, grade: i64) -> Roll:
        count = self.count + (self.crit_dice if grade == CRIT and self.count else i64(0))
        drop = self._dropped(grade)
        explode = self.explode | self.crit_explode if grade == CRIT else self.explode
        key = (((count << 7 | self.sides) << 3 | drop) << 4 | explode) << 1 | i64(self.is_flat)
        known = _DAMAGE_ROLLS.get(key, self.extra)
        if known is not None:
            return known
        roll = mixed(self.dice_by_size(count), 0 if self.is_flat else drop, explode)
        if self.is_flat and count:
            # The mean, rounded down. A passed defence removes one die's share.
            flat = int(roll.mean + 1e-9) * (self.dice() - drop) // self.dice()
            roll = Roll(str(flat), {flat: 1.0})
        return _DAMAGE_ROLLS.put(key, self.extra, roll)

    def dice_by_size(self, count: i64) -> list[tuple[int, int]]:
        extras = [(int(self.extra >> _EXTRA_BITS * size & 15), sides) for size, sides in enumerate(EXTRA_SIDES)]
        return [(number, sides) for number, sides in [(int(count), int(self.sides)), *extras] if number]

    def net(self, rolled: i64, grade: i64) -> i64:
        """From the dice kept to the damage taken: bonuses and changes per die, halving, Armor, and a floor of 0."""
        amount = rolled + self.bonus
        if grade == CRIT:
            amount += self.crit_bonus
        if self.per_die:
            amount += self.per_die * (
                self.dice() + (self.crit_dice if grade == CRIT else i64(0)) - self._dropped(grade)
            )
        halvings = self.halvings + i64(self.mode == SAVE_HALVES and grade >= PASS)
        amount = amount >> halvings if halvings >= 0 else amount << -halvings
        return max(amount - self.armor, 0)

    def damage(self, dice: Dice, grade: i64) -> i64:
        if not self.connects(grade):
            return 0
        return self.net(dice.roll(self.damage_roll(grade), self.situation.actor, DAMAGE), grade)

    def forecast(self) -> Forecast:
        first = (self.terms.key() if self.mode >= ATTACKER_CHECKS else i64(0)) << 3 | self.mode
        first = (((first << 3 | self.terms.drops) << 24 | self.extra) << 4 | self.explode) << 1 | i64(self.is_immune)
        first = ((first << 1 | i64(self.is_idle)) << 1 | i64(self.is_flat)) << 1 | i64(self.crit_explode != 0)
        second = (((self.count << 7 | self.sides) << 12 | self.bonus & 0xFFF) << 6 | self.per_die & 63) << 4
        second = (((second | self.crit_dice) << 6 | self.crit_bonus) << 4 | self.halvings & 15) << 10 | self.armor
        known = _FORECASTS.get(first, second)
        return _FORECASTS.put(first, second, forecast_of(self._outcome)) if known is None else known

    def _outcome(self, dice: Dice) -> tuple[int, bool]:
        grade = self.test(dice)
        return self.damage(dice, grade), self.lands(grade) and not self.is_idle

    def _dropped(self, grade: i64) -> i64:
        return self.terms.drops if self.mode == TARGET_DEFENDS and grade >= PASS else i64(0)
