"""What would come of an order: its odds, and where it ends."""

from typing import cast

from mypy_extensions import i64

from encounters.andrus.rules.actions import SpecialAction
from encounters.andrus.rules.attacks import AttackRules, AttackTerms, crewmate
from encounters.andrus.rules.flight import is_dive_strike, landing_place
from encounters.andrus.rules.movement import must_act_prone
from encounters.andrus.ships.boarding import BoardingAction, boarding_forecast
from encounters.andrus.stat_blocks import Attack
from encounters.andrus.state import AndrusUnit
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.andrus.terrain.hazards import PULL_OUT, pull_forecast
from encounters.core.creature import Action
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.state import State


def forecast(
    attacks: AttackRules, state: State, unit: AndrusUnit, action: Action, place: i64, target: AndrusUnit
) -> Forecast:
    battlefield = attacks.battlefield
    if isinstance(action, Attack):
        terms = attack_terms(attacks, state, unit, action, place, target, must_act_prone(battlefield, unit))
        if action.is_joint:
            own, mate = terms.forecast, crewmate(state, unit, place, target)
            return own if mate is None else own.plus(attacks.opportunity(state, mate, target, target.at).forecast)
        rider = action.rider
        return terms.forecast if rider is None else terms.forecast_with(action, rider, target)
    if isinstance(action, SpecialAction):
        return action.forecast(battlefield, state, unit, place, target)
    if isinstance(action, BoardingAction):
        return boarding_forecast(battlefield, state, unit, action, place)
    return pull_forecast(battlefield, state, unit) if action is PULL_OUT else NO_EFFECT


def ends_at(battlefield: Battlefield, state: State, order: Order) -> i64:
    unit = cast(AndrusUnit, state.units[order.unit])
    if is_dive_strike(battlefield, unit, order.action, order.to):
        return landing_place(battlefield, state, unit, order.to)
    return order.end


def attack_terms(
    attacks: AttackRules, state: State, unit: AndrusUnit, attack: Attack, place: i64, target: AndrusUnit, is_prone: bool
) -> AttackTerms:
    """The terms that an attack will have once the unit has moved to `place`."""
    is_dive = is_dive_strike(attacks.battlefield, unit, attack, place) or (unit.diving and attack.is_melee)
    return attacks.terms(state, unit, attack, place, target, target.at, is_prone, is_dive)
