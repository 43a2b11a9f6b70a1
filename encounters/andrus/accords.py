"""The Accorded condition: what it forbids, and for how long."""

from typing import Final

from mypy_extensions import i64

from encounters.andrus.conditions import ACCORD_BROKEN, ACCORDED, gain, lose
from encounters.andrus.fighter import Fighter
from encounters.andrus.gifts import ALL_HARM, HARM_TO_WARDEN, POWERS
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from encounters.core.unit import Unit

_TERMS: Final = ("harm nobody", "do no harm to {}", "use no powers", "use no weapons")


def bind(state: State, unit: Fighter, terms: i64, warden: i64, rounds: i64) -> None:
    unit.accord, unit.warden, unit.accord_rounds = terms, warden, rounds
    gain(state, unit, ACCORDED)


def is_bound(unit: Unit) -> bool:
    return unit.conditions & (ACCORDED | ACCORD_BROKEN) == ACCORDED


def forbids(unit: Fighter, is_power: bool, is_hostile: bool, target: Unit) -> bool:
    if not is_bound(unit):
        return False
    if unit.accord == POWERS:
        return is_power
    if unit.accord == HARM_TO_WARDEN:
        return is_hostile and target.index == unit.warden
    return is_hostile and (unit.accord == ALL_HARM or not is_power)


def count_down(state: State, unit: Fighter) -> None:
    """As its Turn ends. An Accord with no count holds until the GM lifts it."""
    if unit.accord_rounds:
        unit.accord_rounds -= 1
        if unit.accord_rounds == 0:
            lose(state, unit, ACCORDED)


def accord_words(state: State, unit: Fighter) -> str:
    warden = "the Warden" if unit.warden == NOBODY else state.scenario.members[unit.warden].name
    rounds = unit.accord_rounds
    left = f" for {rounds} more round{'' if rounds == 1 else 's'}" if rounds else ""
    return f"Accorded: it must {_TERMS[unit.accord].format(warden)}{left}"
