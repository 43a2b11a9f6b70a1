"""Where a unit can go, as the commands and the table both tell it."""

from typing import NamedTuple

from encounters.core.orders import move
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.core.unit import Unit


class Way(NamedTuple):
    feet: int
    dash: bool
    risks: list[str]


def ways(rules: Ruleset, state: State, unit: Unit) -> dict[int, Way]:
    """To each place where a ready unit can end its turn, with a Rush or Dash only if it needs one."""
    found: dict[int, Way] = {}
    for dash in (False, True) if rules.can_dash(state, unit) else (False,):
        for place, feet in costs(rules, state, unit, dash).items():
            if place not in found:
                found[place] = Way(feet, dash, rules.passage(state, move(unit.index, place, dash)).risks)
    return found


def costs(rules: Ruleset, state: State, unit: Unit, dash: bool) -> dict[int, int]:
    """Read at once, since the next question opens the routes afresh."""
    routes = rules.routes(state, unit, dash)
    return {place: routes.cost(place) for place in routes.places()}
