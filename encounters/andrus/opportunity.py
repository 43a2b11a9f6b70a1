"""Which moves provoke an opportunity attack."""

from typing import cast

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus.accords import forbids
from encounters.andrus.conditions import RESTRAINED, STUNNED
from encounters.andrus.fighter import Fighter
from encounters.core.board import Board
from encounters.core.places import CLOSE, altitude, level
from encounters.core.scenario import NOBODY
from encounters.core.unit import Unit


def can_react(unit: Unit, mover: Unit) -> bool:
    if unit.reactions <= 0 or unit.out:
        return False
    foe = cast(Fighter, unit)
    if foe.conditions:
        is_grappled = foe.has(RESTRAINED) and foe.held_by != NOBODY
        if is_grappled or foe.has(STUNNED) or forbids(foe, False, True, mover):
            return False
    return foe.character.best_melee is not None


def threatens(board: Board, foe: Unit, unit: Unit, place: i64) -> bool:
    return board.is_close(foe.at, foe.width, place, unit.width)


def could_meet(board: Board, foe: Unit, unit: Unit, start: i64, end: i64, feet: i64) -> bool:
    """A quick test that lets most moves be judged with no path: whether one of this length can pass by the foe."""
    before = board.across(start, unit.width, foe.at, foe.width)
    if board.shares_places:
        return before <= feet + 2 * CLOSE
    return before <= feet and before + board.across(end, unit.width, foe.at, foe.width) <= feet + 2 * CLOSE


def parting_step(board: Board, foe: Unit, unit: Unit, path: vec[i64]) -> i64:
    """The step of a path from which the unit leaves a foe's Close range and provokes it, or -1.

    A flier that climbs away does not provoke a foe on the ground.
    """
    last = len(path) - 1
    entered: i64 = -1
    for step in range(last + 1):
        if threatens(board, foe, unit, path[step]):
            if entered < 0:
                entered = step
        elif entered >= 0:
            climbs = altitude(path[last]) != 0 and level(path[last]) > level(path[entered])
            if not climbs or altitude(foe.at) != 0:
                return step - 1
            entered = -1
    return -1


def lands_beside(board: Board, foe: Unit, unit: Unit, landing: i64) -> bool:
    """Only a flier that has come into Close range this Turn provokes by landing."""
    return threatens(board, foe, unit, landing) and not threatens(board, foe, unit, unit.at)
