"""What the land and the Echo-Touched do to an attack, and the infection that follows a hit."""

from typing import Final

from mypy_extensions import i64

from encounters.andrus import modifiers
from encounters.andrus.character import RANGED, Attack
from encounters.andrus.checks import body_save_pool, passes
from encounters.andrus.fighter import Fighter
from encounters.andrus.reach import CLOUD, DEEP
from encounters.andrus.sea import CALM
from encounters.andrus.stage import Stage
from encounters.andrus.traits import ECHO_TOUCHED, JUNGLE_BORN, MURIN_TOUCH, SURE_FOOTED
from encounters.core.dice import SAVE
from encounters.core.events import Gained
from encounters.core.state import State

INFECTION_THRESHOLD: Final = 3


def from_the_land(stage: Stage, state: State, unit: Fighter, attack: Attack, place: i64, there: i64) -> i64:
    reach = stage.reach
    flags: i64 = modifiers.THROUGH_ASH_CLOUD if reach.present & CLOUD and reach.is_clouded(place, there) else 0
    if attack.kind == RANGED:
        if reach.present & DEEP and reach.at(state, place, unit.width) & DEEP:
            flags |= i64(0) if unit.character.has(SURE_FOOTED) else modifiers.IN_DEEP_ASH
        if reach.is_jungle and not unit.character.has(JUNGLE_BORN):
            flags |= modifiers.IN_DENSE_JUNGLE
    return flags


def infects(unit: Fighter, is_melee: bool, target: Fighter) -> bool:
    if not unit.character.has(MURIN_TOUCH) or not is_melee:
        return False
    return not target.infected and not target.character.has(ECHO_TOUCHED)


def risk_infection(state: State, target: Fighter) -> None:
    if not passes(state, target, "Body Save", body_save_pool(target, CALM), INFECTION_THRESHOLD, SAVE):
        target.infected = True
        if state.sink is not None:
            state.sink.append(Gained(target.index, "Murin-infected"))
