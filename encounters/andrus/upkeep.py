"""What runs out as a Turn ends: Accords, suspensions and grapples."""

from typing import Final, cast

from encounters.andrus.accords import count_down
from encounters.andrus.conditions import ACCORDED, HELD, PRONE, STUNNED
from encounters.andrus.deeds import held_one
from encounters.andrus.fighter import Fighter, let_go
from encounters.core.orders import Order
from encounters.core.places import CLOSE
from encounters.core.scenario import NOBODY
from encounters.core.state import State

_GRIP_HP: Final = 2.0
"""What giving up a grapple is taken to cost: about one attack's damage."""


def run_down(state: State, unit: Fighter) -> None:
    if unit.has(ACCORDED):
        count_down(state, unit)
    if unit.suspended:
        unit.suspended -= 1
    if unit.holding != NOBODY:
        check_grip(state, unit)


def check_grip(state: State, unit: Fighter) -> None:
    if unit.holding == NOBODY:
        return
    if unit.out or unit.has(HELD | PRONE | STUNNED) or state.distance(unit, state.units[unit.holding]) > CLOSE:
        let_go(state, unit)


def check_holder(state: State, unit: Fighter) -> None:
    if unit.held_by != NOBODY:
        check_grip(state, cast(Fighter, state.units[unit.held_by]))


def grip_lost(state: State, unit: Fighter, order: Order) -> float:
    if held_one(state, unit) == NOBODY:
        return 0.0
    held = state.units[unit.holding]
    return _GRIP_HP if state.board.distance(order.end, unit.width, held.at, held.width) > CLOSE else 0.0
