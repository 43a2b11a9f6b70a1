"""What changes during an Andrus fight."""

from typing import cast, final

from mypy_extensions import i64

from encounters.andrus.character import Character
from encounters.andrus.conditions import BY_AGILITY, BY_BODY_SAVE, FLEETING, FRIGHTENED
from encounters.andrus.gaps import APART
from encounters.core.places import OUT_OF_REACH
from encounters.core.scenario import NOBODY, Scenario
from encounters.core.state import State
from encounters.core.unit import DOWN, Unit


@final
class Fighter(Unit):
    def __init__(self, index: i64, id: str, character: Character, side: i64, group: i64) -> None:
        super().__init__(index, id, character, side, group)
        self.character = character
        self.diving = False
        """It has come down for a Dive Strike, and has yet to make it."""
        self.kept_aloft = False
        """It has flown far enough this Turn not to sink."""
        self.hung = False
        """It has had its one Turn of being Restrained in the air."""
        self.lent_primary = False
        """It has spent its next Primary Action in an ally's Crew Formation."""
        self.engulfed = False
        """A consuming fissure holds it."""
        self.at_the_edge = False
        self.mired = False
        """It is Immobilized by lying in deep ash."""
        self.infected = False
        self.fears: i64 = NOBODY
        self.passing: i64 = 0
        """The conditions that end when its Turn next does."""
        self.immobile_exit: i64 = BY_BODY_SAVE
        self.immobile_threshold: i64 = 3
        self.restraint_exit: i64 = BY_AGILITY
        self.restraint_threshold: i64 = 0
        self.held_by: i64 = NOBODY
        self.regain_reaction()

    def regain_reaction(self) -> None:
        self.reactions = 0 if self.character.best_melee is None else 1

    def load(self, other: Unit) -> None:
        super().load(other)
        twin = cast(Fighter, other)
        self.diving = twin.diving
        self.kept_aloft = twin.kept_aloft
        self.hung = twin.hung
        self.lent_primary = twin.lent_primary
        self.engulfed, self.at_the_edge = twin.engulfed, twin.at_the_edge
        self.mired, self.infected = twin.mired, twin.infected
        self.fears = twin.fears
        self.passing = twin.passing
        self.immobile_exit = twin.immobile_exit
        self.immobile_threshold = twin.immobile_threshold
        self.restraint_exit = twin.restraint_exit
        self.restraint_threshold = twin.restraint_threshold
        self.held_by = twin.held_by


@final
class AndrusState(State):
    def __init__(self, scenario: Scenario) -> None:
        units: list[Unit] = [
            Fighter(
                index, member.id, cast(Character, member.creature), scenario.groups[member.group].side, member.group
            )
            for index, member in enumerate(scenario.members)
        ]
        super().__init__(scenario, units)
        self.woken = 0
        """As flags, the dormant fissures that have become active."""
        self.hooks: i64 = 0
        self.boarders: i64 = 0
        """The side whose hooks they are."""
        self.hauls: i64 = 0
        self.berth: i64 = APART
        for unit in units:
            cast(Fighter, unit).passing = unit.conditions & FLEETING
            if unit.has(FRIGHTENED):
                cast(Fighter, unit).fears = _nearest_enemy(self, unit)

    def load(self, other: State) -> None:
        super().load(other)
        self.woken = cast(AndrusState, other).woken
        ships = cast(AndrusState, other)
        self.hooks, self.boarders, self.hauls, self.berth = ships.hooks, ships.boarders, ships.hauls, ships.berth

    def blank(self) -> State:
        return AndrusState(self.scenario)


def _nearest_enemy(state: State, unit: Unit) -> i64:
    nearest: i64 = NOBODY
    least: i64 = OUT_OF_REACH
    for enemy in state.enemies(unit):
        if not enemy.out and state.distance(unit, enemy) < least:
            nearest, least = enemy.index, state.distance(unit, enemy)
    return nearest


def is_afraid(state: State, unit: Fighter) -> bool:
    """Frightened holds only while its source is present."""
    return unit.has(FRIGHTENED) and (unit.fears == NOBODY or not state.units[unit.fears].out)


def wound(state: State, unit: Unit, amount: i64, source: Unit) -> None:
    state.hurt(unit, amount, source)
    if unit.hp == 0:
        state.remove(unit, DOWN)
