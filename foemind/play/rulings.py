"""Something else: an action spent on a Check and an effect that the GM names."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from encounters.andrus.rules.dice_pools import pool
from encounters.core.creature import Unit
from encounters.core.dice import CHECK, SAVE
from encounters.core.events import Acted, Tested
from encounters.core.rolls import MAX_DICE
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.vagabond.rules.checks import PASS, CheckTerms
from encounters.vagabond.state import Being
from foemind.play.choices import Words, called
from foemind.play.session import Refused
from planner.text.orders import name_of


class Ruling(BaseModel):
    model_config = ConfigDict(extra="forbid")

    unit: Words
    what: Annotated[str, Field(min_length=1, max_length=200)]
    target: Words | None = None
    """Whom the effect falls on, if not the unit itself."""
    difficulty: Annotated[int, Field(ge=1, le=40)] | None = None
    """In Andrus, the Threshold. With none there is no Check."""
    dice: Annotated[int, Field(ge=1, le=MAX_DICE)] = 4
    """The pool, in Andrus."""
    edge: Literal[-1, 0, 1] = 0
    damage: Annotated[int, Field(ge=-9999, le=9999)] = 0
    """Negative heals."""
    condition: Words | None = None

    def check_with(self, rules: Ruleset, state: State) -> None:
        unit, target = self._parties(state)
        self.unit = unit.id
        for one in (unit, target):
            if one.out:
                raise Refused(f"{name_of(state, one)} is out of the fight.")
        if self.condition is not None and self.condition not in rules.conditions:
            raise Refused(f"The condition is one of {', '.join(rules.conditions)}.")

    def play(self, rules: Ruleset, state: State) -> None:
        unit, target = self._parties(state)
        assert state.sink is not None
        state.sink.append(Acted(unit.index, self.what.rstrip("."), (target.index,)))
        if isinstance(unit, Being):
            unit.actions, unit.taken = max(unit.actions - 1, 0), unit.taken + 1
        unit.ready = unit.ready and isinstance(unit, Being) and unit.actions > 0
        if self._works(state, unit, target):
            if self.condition is not None:
                rules.gm_edits.set_condition(state, target, 1 << rules.conditions.index(self.condition), True)
            if self.damage:
                rules.gm_edits.set_hp(state, target, min(max(target.hp - self.damage, 0), target.creature.hp))

    def _parties(self, state: State) -> tuple[Unit, Unit]:
        return called(state, self.unit), called(state, self.target or self.unit)

    def _works(self, state: State, unit: Unit, target: Unit) -> bool:
        """Vagabond's enemies never roll, so a Hero who is their target Saves."""
        if self.difficulty is None:
            return True
        assert state.sink is not None
        if not isinstance(unit, Being):
            passed = state.dice.roll(pool(self.dice, self.edge), unit, CHECK) >= self.difficulty
            state.sink.append(Tested(unit.index, f"Check Th{self.difficulty}", passed))
            return passed
        is_save = not unit.sheet.rolls_dice and isinstance(target, Being) and target.sheet.rolls_dice
        terms, roller = CheckTerms(), target if is_save else unit
        terms.reset(self.difficulty, 20)
        terms.favors, terms.hinders = int(self.edge > 0), int(self.edge < 0)
        passed = state.dice.roll(terms.check(), roller, SAVE if is_save else CHECK) >= PASS
        state.sink.append(Tested(roller.index, "Save" if is_save else "Check", passed))
        return passed != is_save
