"""Shields, Bulwark and the ship's rail. Kinds of cover do not add."""

from typing import cast

from mypy_extensions import i64

from encounters.andrus import modifiers
from encounters.andrus.character import BOARDING_SHIELD, SHIELD, Attack
from encounters.andrus.fighter import Fighter
from encounters.andrus.stage import Stage
from encounters.core.places import CLOSE, altitude, node_of
from encounters.core.state import State
from encounters.core.terrain import RAIL


def cover(stage: Stage, state: State, attack: Attack, place: i64, target: Fighter, there: i64) -> i64:
    """The cover that a target at `there` has from an attack made at `place`."""
    if target.character.has(SHIELD):
        if not attack.is_melee and _locks_shields(state, target, SHIELD):
            return modifiers.BULWARK
        return modifiers.SHIELD_COVER
    if stage.has_rails and altitude(there) == 0 and stage.board.terrain[node_of(there)] == RAIL:
        if stage.decks[node_of(place)] != stage.decks[node_of(there)]:
            return modifiers.RAIL_COVER
    return 0


def has_full_cover(stage: Stage, state: State, attack: Attack, target: Fighter) -> bool:
    """Two Boarding Shields side by side stop ranged attacks from every direction."""
    return (
        target.character.has(BOARDING_SHIELD)
        and not attack.is_melee
        and stage.rulings.full_cover_blocks
        and _locks_shields(state, target, BOARDING_SHIELD)
    )


def _locks_shields(state: State, unit: Fighter, shield: i64) -> bool:
    for ally in state.side(unit.side):
        if ally is not unit and not ally.out and cast(Fighter, ally).character.has(shield):
            if state.distance(unit, ally) <= CLOSE:
                return True
    return False
