"""A ruling: an action that the rules do not list, made of a Check and an effect that the GM names."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from encounters.core.creature import Unit
from encounters.core.events import Acted
from encounters.core.rolls import MAX_DICE
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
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
    """What the Check must reach. With none there is no Check."""
    dice: Annotated[int, Field(ge=1, le=MAX_DICE)] = 4
    """For a game that rolls pools of dice."""
    edge: Literal[-1, 0, 1] = 0
    damage: Annotated[int, Field(ge=-9999, le=9999)] = 0
    """Negative heals."""
    condition: Words | None = None

    def check_with(self, rules: Ruleset, state: State) -> None:
        unit, target = self._unit_and_target(state)
        self.unit = unit.id
        for one in (unit, target):
            if one.out:
                raise Refused(f"{name_of(state, one)} is out of the fight.")
        if self.condition is not None and self.condition not in rules.conditions:
            raise Refused(f"The condition is one of {', '.join(rules.conditions)}.")

    def play(self, rules: Ruleset, state: State) -> None:
        unit, target = self._unit_and_target(state)
        assert state.sink is not None
        state.sink.append(Acted(unit.index, self.what.rstrip("."), (target.index,)))
        rules.gm_edits.spend_action(unit)
        if self.difficulty is None or rules.gm_edits.roll_ruling(
            state, unit, target, self.difficulty, self.dice, self.edge
        ):
            if self.condition is not None:
                rules.gm_edits.set_condition(state, target, 1 << rules.conditions.index(self.condition), True)
            if self.damage:
                rules.gm_edits.set_hp(state, target, min(max(target.hp - self.damage, 0), target.creature.hp))

    def _unit_and_target(self, state: State) -> tuple[Unit, Unit]:
        return called(state, self.unit), called(state, self.target or self.unit)
