"""Objectives and triggers as plain data, with places by name, and the Script that they make on a board."""

from dataclasses import dataclass

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board import Board
from encounters.core.cue import Change, Cue, Lock
from encounters.core.doctrine import Doctrine
from encounters.core.objective import GUARD, SEIZE, Objective
from encounters.core.scenario import NOBODY, Script


@dataclass(frozen=True)
class Goal:
    """The fields are an Objective's."""

    kind: int
    group: int
    side: int
    place: str = ""
    unit: int = NOBODY
    rounds: int = 0
    exits: tuple[str, ...] = ()
    carrier: int = NOBODY


@dataclass(frozen=True)
class Trigger:
    """The fields are a Cue's."""

    kind: int
    round: int
    watched: tuple[int, ...]
    arrivals: tuple[int, ...]
    entry: str
    locks: tuple[tuple[int, str, bool], ...]
    changes: tuple[tuple[int, Doctrine], ...]
    words: str
    has_fired: bool


@dataclass(frozen=True)
class Outline:
    goals: tuple[Goal, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    round: int = 1

    def build(self, board: Board) -> Script:
        objectives = [_objective(index, goal, board) for index, goal in enumerate(self.goals)]
        for guard in objectives:
            for theft in objectives:
                if (guard.kind, theft.kind) == (GUARD, SEIZE) and guard.side != theft.side:
                    if (guard.place, guard.unit) == (theft.place, theft.unit):
                        guard.theft = theft.index
        return Script(objectives, [_cue(index, one, board) for index, one in enumerate(self.triggers)], self.round)


def _objective(index: int, goal: Goal, board: Board) -> Objective:
    objective = Objective(index, goal.kind, goal.group, goal.side)
    objective.unit, objective.rounds, objective.carrier = goal.unit, goal.rounds, goal.carrier
    objective.exits = vec[i64]([board.find(name) for name in goal.exits]) if goal.exits else board.exits
    if goal.place:
        objective.place = board.find(goal.place)
    return objective


def _cue(index: int, trigger: Trigger, board: Board) -> Cue:
    cue = Cue(index, trigger.kind)
    cue.round, cue.words, cue.has_fired = trigger.round, trigger.words, trigger.has_fired
    cue.watched, cue.arrivals = vec[i64](trigger.watched), vec[i64](trigger.arrivals)
    cue.locks = vec[Lock]([Lock(*lock) for lock in trigger.locks])
    cue.changes = vec[Change]([Change(*change) for change in trigger.changes])
    if trigger.entry:
        cue.entry = board.find(trigger.entry)
    return cue
