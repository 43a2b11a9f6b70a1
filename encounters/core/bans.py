"""Targets that the GM has put off limits for a round."""

from mypy_extensions import i64

from encounters.core.areas import is_inside
from encounters.core.creature import AT_FOES, SINGLE, Action
from encounters.core.places import NOWHERE
from encounters.core.state import State
from encounters.core.unit import Unit


def is_barred(state: State, unit: Unit, action: Action, place: i64, target: Unit, aim: i64 = NOWHERE) -> bool:
    """Whether an attack would be aimed at, or catch, one whom the unit must spare. Test `state.spared` first."""
    if action.aimed_at != AT_FOES:
        return False
    if state.spares(unit, target):
        return True
    if action.shape != SINGLE:
        centre = target.at if aim == NOWHERE else aim
        for index in state.spared:
            other = state.units[index]
            if other.out or not state.spares(unit, other) or (action.spares_allies and other.side == unit.side):
                continue
            if is_inside(state, action, place, unit.width, centre, other.at, other.width):
                return True
    return False
