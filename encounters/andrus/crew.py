"""Crew Formation: a Tide Guard and an ally beside it strike one target at once."""

from typing import cast

from mypy_extensions import i64

from encounters.andrus.conditions import ACCORDED, STUNNED
from encounters.andrus.fighter import Fighter
from encounters.core.state import State
from encounters.core.unit import Unit


def crewmate(state: State, unit: Fighter, place: i64, target: Unit) -> Fighter | None:
    """The best striker that is Close to both, and has a Primary Action to give."""
    board = state.board
    best: Fighter | None = None
    most: i64 = -1
    for each in state.side(unit.side):
        ally = cast(Fighter, each)
        attack = ally.melee(state)
        if ally is unit or ally.out or ally.lent_primary or ally.has(STUNNED | ACCORDED) or attack is None:
            continue
        if attack.dice > most and board.is_close(ally.at, ally.width, place, unit.width):
            if board.is_close(ally.at, ally.width, target.at, target.width):
                best, most = ally, attack.dice
    return best
