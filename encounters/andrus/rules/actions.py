"""Actions other than a plain attack. Each kind says for itself when it is open, what it is worth and what it does."""

from typing import Final, cast, final

from mypy_extensions import i64

from encounters.andrus.rules.checks import athletics_pool, from_the_sea, on_attributes, on_every_action, passes
from encounters.andrus.rules.conditions import (
    bond,
    escape_name,
    escape_pool,
    escape_threshold,
    forbids,
    landing,
    restrain,
    struggle,
)
from encounters.andrus.rules.dice_pools import Pool
from encounters.andrus.rules.modifiers import modified_pool
from encounters.andrus.rules.movement import standing_takes_primary
from encounters.andrus.state import BY_AGILITY, HELD, PRONE, RESTRAINED, Fighter, lose
from encounters.andrus.terrain.battlefield import Stage
from encounters.andrus.traditions.backlash import strain
from encounters.andrus.traditions.traditions import BY_DISTRIBUTION
from encounters.core.board.places import CLOSE
from encounters.core.creature import AT_FOES, AT_SELF, Action
from encounters.core.dice import ATTACK, CHECK
from encounters.core.events import Tested, Triggered
from encounters.core.forecast import CERTAIN, NO_EFFECT, Forecast
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from encounters.core.text import Briefing

RECOVERY_THRESHOLD: Final = 3
_DEEP_STRAIN: Final = 3.0
"""The lost dice at which recovering has its whole worth."""


class Deed(Action):
    def __init__(self, name: str, reach: i64, aimed_at: i64, sway: float) -> None:
        super().__init__(name, reach, False)
        self.aimed_at = aimed_at
        self.sway = sway
        self.ends_move = False

    def is_open(self, stage: Stage, state: State, unit: Fighter) -> bool:
        return True

    def suits(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> bool:
        """Given that the target is in reach and sight."""
        return target is unit

    def breaks_accord(self, state: State, unit: Fighter, target: Fighter) -> bool:
        return False

    def forecast(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Forecast:
        raise NotImplementedError

    def brief(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Briefing:
        return Briefing()

    def perform(self, stage: Stage, state: State, unit: Fighter, target: Fighter, aim: i64) -> None:
        raise NotImplementedError

    def rehearse(self, state: State, unit: Fighter, target: Fighter) -> None:
        """Leave what later orders of the same plan build on."""


def rolled(name: str, roll: Pool, threshold: i64) -> str:
    return f"{name} Th{threshold}, {roll.label}: {roll.chance_of_at_least(threshold):.0%} to pass"


@final
class BreakFree(Deed):
    def __init__(self) -> None:
        super().__init__("Break Free", 0, AT_SELF, 4.0)

    def is_open(self, stage: Stage, state: State, unit: Fighter) -> bool:
        return bond(unit) != 0

    def forecast(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Forecast:
        return landing(NO_EFFECT, escape_pool(stage, state, unit).chance_of_at_least(escape_threshold(stage, unit)))

    def brief(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Briefing:
        return Briefing(rolled(escape_name(unit), escape_pool(stage, state, unit), escape_threshold(stage, unit)))

    def perform(self, stage: Stage, state: State, unit: Fighter, target: Fighter, aim: i64) -> None:
        struggle(stage, state, unit)


@final
class Stand(Deed):
    """Where standing takes the Primary Action. Elsewhere it is part of any order."""

    def __init__(self) -> None:
        super().__init__("Stand", 0, AT_SELF, 1.5)

    def is_open(self, stage: Stage, state: State, unit: Fighter) -> bool:
        return unit.has(PRONE) and not unit.has(HELD) and standing_takes_primary(stage, unit)

    def forecast(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Forecast:
        """Lying down costs nothing until a foe is at hand."""
        for enemy in state.enemies(unit):
            if not enemy.out and state.distance(unit, enemy) <= CLOSE:
                return CERTAIN
        return NO_EFFECT

    def perform(self, stage: Stage, state: State, unit: Fighter, target: Fighter, aim: i64) -> None:
        lose(state, unit, PRONE)


@final
class Grapple(Deed):
    """With no `sway` it can be ordered, but a planner does not weigh it."""

    def __init__(self, name: str, sway: float) -> None:
        super().__init__(name, CLOSE, AT_FOES, sway)
        self.is_melee = True
        self.ends_move = True
        self.is_fallback = sway == 0.0

    def is_open(self, stage: Stage, state: State, unit: Fighter) -> bool:
        return not unit.has(HELD) and held_one(state, unit) == NOBODY

    def suits(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> bool:
        return target is not unit and not target.has(RESTRAINED)

    def breaks_accord(self, state: State, unit: Fighter, target: Fighter) -> bool:
        return forbids(unit, False, True, target)

    def forecast(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Forecast:
        if target.has(HELD):
            return NO_EFFECT
        roll = athletics_pool(state, unit, stage.sea_at(unit, place))
        return landing(NO_EFFECT, roll.chance_of_at_least(target.character.defense))

    def brief(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Briefing:
        roll = athletics_pool(state, unit, stage.sea_at(unit, place))
        held = "Restrained and can only try to break free" if unit.character.gifts.constricts else "Restrained"
        name = state.scenario.members[target.index].name
        reply = f"On a hit {name} is {held}; the successes are its Threshold to escape."
        return Briefing(f"Athletics, {roll.label} against Defense {target.character.defense}", reply)

    def perform(self, stage: Stage, state: State, unit: Fighter, target: Fighter, aim: i64) -> None:
        successes = state.dice.roll(athletics_pool(state, unit, stage.sea_at(unit, unit.at)), unit, ATTACK)
        holds = successes >= target.character.defense
        if state.sink is not None:
            state.sink.append(Tested(unit.index, f"grapple against Defense {target.character.defense}", holds))
        if holds:
            restrain(state, target, BY_AGILITY, successes)
            target.held_by, unit.holding = unit.index, target.index


def held_one(state: State, unit: Fighter) -> i64:
    """Whom it has in a grapple, or NOBODY."""
    if unit.holding != NOBODY:
        held = cast(Fighter, state.units[unit.holding])
        if not held.out and held.has(RESTRAINED) and held.held_by == unit.index:
            return unit.holding
    return NOBODY


def is_constricted(state: State, unit: Fighter) -> bool:
    if unit.held_by == NOBODY or not unit.has(RESTRAINED):
        return False
    return cast(Fighter, state.units[unit.held_by]).character.gifts.constricts


@final
class Recover(Deed):
    """One try a scene at ending a degraded state."""

    def __init__(self, name: str, recovery: i64, is_free: bool) -> None:
        super().__init__(name, 0, AT_SELF, 3.0)
        self.is_free = self.ends_move = is_free
        self.is_sure = recovery == BY_DISTRIBUTION

    def is_open(self, stage: Stage, state: State, unit: Fighter) -> bool:
        return not unit.tried_recovery and strain(unit) != 0

    def suits(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> bool:
        return target is unit and (place == unit.at or not self.is_free)

    def forecast(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Forecast:
        chance = 1.0 if self.is_sure else self._pool(stage, state, unit).chance_of_at_least(RECOVERY_THRESHOLD)
        return landing(NO_EFFECT, chance * min(float(strain(unit)) / _DEEP_STRAIN, 1.0))

    def brief(self, stage: Stage, state: State, unit: Fighter, place: i64, target: Fighter) -> Briefing:
        dice = "" if self.is_sure else rolled("Resolve", self._pool(stage, state, unit), RECOVERY_THRESHOLD)
        return Briefing(dice, "Once a scene.", ["Practiced Channel: a Free Action"] if self.is_free else [])

    def perform(self, stage: Stage, state: State, unit: Fighter, target: Fighter, aim: i64) -> None:
        unit.tried_recovery = True
        if self.is_sure or passes(state, unit, "Resolve", self._pool(stage, state, unit), RECOVERY_THRESHOLD, CHECK):
            unit.effects = 0
            if state.sink is not None:
                state.sink.append(Triggered(unit.index, "Clear again"))

    def rehearse(self, state: State, unit: Fighter, target: Fighter) -> None:
        unit.tried_recovery = True

    def _pool(self, stage: Stage, state: State, unit: Fighter) -> Pool:
        gifts = unit.character.gifts
        flags = on_every_action(state, unit) | on_attributes(unit, gifts.recovery_attribute)
        flags |= from_the_sea(stage.sea_at(unit, unit.at), gifts.recovery_attribute != 0)
        return modified_pool(gifts.recovery_dice, flags)


BREAK_FREE: Final = BreakFree()
STAND: Final = Stand()
