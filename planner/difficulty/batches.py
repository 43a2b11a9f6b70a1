"""A pairing of policies on one encounter, and playing numbered fights of it."""

import os
import pickle
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from encounters.core.dice import SeededDice, fold_seed, mix
from encounters.core.events import Event
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import State
from encounters.files.encounter import Encounter
from encounters.files.load import read_encounter
from planner.arguments import make_policy
from planner.difficulty.cut_off import cut_off_foes
from planner.difficulty.tally import Census, Counting, play_fights, play_numbered
from planner.difficulty.totals import Tally
from planner.saved.lookup import saved_position
from planner.search.effort import Effort

DEFAULT_EFFORT = Effort(rollouts=200)


@dataclass(frozen=True)
class Match:
    """Plain data, from which each process builds its own rules and policies."""

    encounter: Encounter
    heroes: str
    foes: str
    seed: int
    effort: Effort
    state: dict[str, Any] | None = None
    """For a saved fight, the State to play on from, by name."""

    @cached_property
    def packed(self) -> bytes:
        """Pickled once, however many jobs it has."""
        return pickle.dumps(Match(self.encounter, self.heroes, self.foes, self.seed, self.effort, self.state))


@dataclass(frozen=True)
class Batch:
    tally: Tally
    seconds: float
    process: int
    census: Census | None = None


class Arena:
    def __init__(self, match: Match) -> None:
        self.rules = match.encounter.build()
        self._seed = match.seed
        self._heroes = make_policy(match.heroes, self.rules, mix(match.seed, HEROES), match.effort)
        self._foes = make_policy(match.foes, self.rules, mix(match.seed, FOES), match.effort)
        self.match = match
        self._voyage = None
        self.start = None
        if match.state is not None:
            from planner.saved.state import Names

            self.start = Names(self.rules).restore(match.state)
        elif match.encounter.is_at_sea:
            from planner.ships.voyage import Voyage

            self._voyage = Voyage(match.encounter, self.rules.scenario)

    @cached_property
    def cut_off(self) -> list[str]:
        """The names of the foes that have no way to the heroes."""
        return [self.rules.scenario.members[foe.index].name for foe in cut_off_foes(self.rules, self.start)]

    def play(self, first: int, count: int, with_census: bool = False) -> Batch:
        """A fight that starts at sea has no census."""
        cut_off = len(self.cut_off) * count
        started, counting = time.perf_counter(), None
        if self._voyage is None:
            counting = Counting(self.rules, self.opening()) if with_census else None
            tally = play_fights(self.rules, self._heroes, self._foes, self._seed, first, count, self.start, counting)
        else:
            crews, captains = (self._heroes, self._foes), (self.match.heroes, self.match.foes)
            tally = self._voyage.play_fights(self.rules, crews, captains, self._seed, first, count)
        tally = tally._replace(cut_off=cut_off)
        return Batch(tally, time.perf_counter() - started, os.getpid(), counting.census if counting else None)

    def opening(self) -> State:
        return self.rules.new_state() if self.start is None else self.start.copy()

    def play_on(self, state: State, number: int) -> None:
        """Play the fight of that number from an `opening` that has been given SeededDice."""
        play_numbered(self.rules, state, self._heroes, self._foes, number, self.start is not None)

    def replay(self, number: int) -> tuple[State, list[Event]]:
        """How the fight of that number ended, and all that happened in it."""
        state = self.opening()
        events: list[Event] = []
        state.dice, state.sink = SeededDice(self._seed), events
        self.play_on(state, number)
        return state, events

    def unmodelled(self) -> dict[str, tuple[str, ...]]:
        """By creature, and for "The scene", the rules that are not played."""
        unplayed = [(member.creature.name, member.creature.unmodelled) for member in self.rules.scenario.members]
        return {name: tuple(rules) for name, rules in (*unplayed, ("The scene", self.rules.text.unmodelled)) if rules}


def open_match(fight: str | os.PathLike[str], heroes: str, foes: str, seed: int, effort: Effort) -> Match:
    """From a file, a built-in encounter or a saved fight, and a seed as a user gives it."""
    position = saved_position(os.fspath(fight))
    if position is None:
        return Match(read_encounter(os.fspath(fight)), heroes, foes, fold_seed(seed), effort)
    from planner.saved.positions import read_setup

    return Match(read_setup(position["setup"])[0], heroes, foes, fold_seed(seed), effort, position["state"])
