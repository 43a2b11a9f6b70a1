"""Shields, Bulwark and the ship's rail. Kinds of cover do not add."""

from typing import Final, cast

from mypy_extensions import i64

from encounters.andrus.rules import modifiers
from encounters.andrus.stat_blocks import Attack
from encounters.andrus.state import AndrusUnit
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.andrus.traits import BOARDING_SHIELD, SHIELD
from encounters.core.board.places import CLOSE, NEAR, SQUARE, altitude, node_of
from encounters.core.board.terrain import CANOPY, RAIL
from encounters.core.state import State

_PAST_ONE_DEFENSE: Final = 0.7
"""About how much of a 6D attack's damage is left by one more point of Defense."""


def cover(battlefield: Battlefield, state: State, attack: Attack, place: i64, target: AndrusUnit, there: i64) -> i64:
    """The cover that a target at `there` has from an attack made at `place`."""
    if target.character.has(SHIELD) and not target.shield_lowered:
        if not attack.is_melee and _locks_shields(state, target, SHIELD):
            return modifiers.BULWARK
        return modifiers.SHIELD_COVER
    if battlefield.has_rails and altitude(there) == 0 and battlefield.board.terrain[node_of(there)] == RAIL:
        if battlefield.decks[node_of(place)] != battlefield.decks[node_of(there)]:
            return modifiers.RAIL_COVER
    if battlefield.has_canopy and not attack.is_melee and battlefield.board.terrain_at(there) == CANOPY:
        if 0 < altitude(there) * SQUARE <= min(battlefield.rulings.canopy_height, NEAR):
            return modifiers.CANOPY_COVER
    return 0


def is_in_shield_wall(state: State, unit: AndrusUnit, place: i64) -> bool:
    """Whether it would have its shield locked with an ally's at a place."""
    return unit.character.has(SHIELD) and _locks_shields_at(state, unit, place, SHIELD)


def share_let_through(
    battlefield: Battlefield, state: State, unit: AndrusUnit, place: i64, enemy: i64, is_melee: bool
) -> float:
    """What taking up a place does for a unit against an enemy at `enemy`, roughly, for a policy to weigh."""
    if unit.character.has(SHIELD):
        if is_melee or not _locks_shields_at(state, unit, place, SHIELD):
            return 1.0
        is_full = unit.character.has(BOARDING_SHIELD) and _locks_shields_at(state, unit, place, BOARDING_SHIELD)
        return 0.0 if is_full and battlefield.rulings.full_cover_blocks else _PAST_ONE_DEFENSE
    if battlefield.has_rails and not is_melee and altitude(place) == 0 and battlefield.board.terrain_at(place) == RAIL:
        return 1.0 if battlefield.decks[node_of(place)] == battlefield.decks[node_of(enemy)] else _PAST_ONE_DEFENSE
    return 1.0


def has_full_cover(battlefield: Battlefield, state: State, attack: Attack, target: AndrusUnit) -> bool:
    """Two Boarding Shields side by side stop ranged attacks from every direction."""
    return (
        target.character.has(BOARDING_SHIELD)
        and not target.shield_lowered
        and not attack.is_melee
        and battlefield.rulings.full_cover_blocks
        and _locks_shields(state, target, BOARDING_SHIELD)
    )


def _locks_shields(state: State, unit: AndrusUnit, shield: i64) -> bool:
    return _locks_shields_at(state, unit, unit.at, shield)


def _locks_shields_at(state: State, unit: AndrusUnit, place: i64, shield: i64) -> bool:
    for ally in state.side(unit.side):
        if ally is not unit and not ally.out and cast(AndrusUnit, ally).character.has(shield):
            is_raised = not cast(AndrusUnit, ally).shield_lowered
            if is_raised and state.board.distance(place, unit.width, ally.at, ally.width) <= CLOSE:
                return True
    return False
