"""What would come of an order: its odds, and estimates of its risks."""

from typing import Final, cast, final

from mypy_extensions import i64

from encounters.andrus.rules.actions import SpecialAction
from encounters.andrus.rules.attacks import AttackRules, AttackTerms, crewmate
from encounters.andrus.rules.cover import share_let_through
from encounters.andrus.rules.flight import is_dive_strike, landing_place
from encounters.andrus.rules.movement import must_act_prone
from encounters.andrus.rules.movement_risks import TracedMove, expected_harm
from encounters.andrus.rules.turns import grip_lost
from encounters.andrus.ships.boarding import BoardingAction, boarding_forecast
from encounters.andrus.stat_blocks import Attack
from encounters.andrus.state import AndrusUnit
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.andrus.terrain.hazards import PULL_OUT, harm_of_staying, pull_forecast
from encounters.andrus.terrain.sea import STORM
from encounters.andrus.traditions.formation_working import harm_averted
from encounters.andrus.traits import SHIELD
from encounters.core.board.terrain import WATER
from encounters.core.creature import Action, Unit
from encounters.core.estimates import Estimates
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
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


def peril(attacks: AttackRules, traced: TracedMove, state: State, unit: AndrusUnit, order: Order) -> float:
    harm = expected_harm(attacks, traced.trace(state, unit, order), state, unit)
    return harm if unit.holding == NOBODY else harm + grip_lost(state, unit, order)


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


@final
class AndrusEstimates(Estimates):
    def __init__(self, attacks: AttackRules, traced: TracedMove, opening: State) -> None:
        super().__init__()
        self._attacks: Final = attacks
        self._traced: Final = traced
        self._battlefield: Final = attacks.battlefield
        battlefield = attacks.battlefield
        is_rough = battlefield.has_gaps or battlefield.sea >= STORM or WATER in battlefield.terrains
        self.has_hazards = battlefield.has_hazards
        self.has_risky_ground = is_rough or battlefield.has_hazards
        self.gives_shelter = battlefield.has_rails
        for unit in opening.units:
            self.gives_shelter = self.gives_shelter or self.shelters_neighbours(unit)
            for action in unit.creature.actions:
                self.has_interruptible_actions = self.has_interruptible_actions or action.is_delayed

    def shake_off(self, state: State, unit: Unit) -> None:
        unit.conditions = 0
        cast(AndrusUnit, unit).effects = 0

    def peril(self, state: State, unit: Unit, order: Order) -> float:
        return peril(self._attacks, self._traced, state, cast(AndrusUnit, unit), order)

    def shelter(self, state: State, unit: Unit, place: i64, enemy: Unit, is_melee: bool) -> float:
        return share_let_through(self._battlefield, state, cast(AndrusUnit, unit), place, enemy.at, is_melee)

    def shelters_neighbours(self, unit: Unit) -> bool:
        return cast(AndrusUnit, unit).character.has(SHIELD)

    def hazard(self, state: State, unit: Unit, place: i64) -> float:
        return harm_of_staying(self._battlefield, state, cast(AndrusUnit, unit), place)

    def harm_averted(self, state: State, forecast: Forecast, target: Unit) -> float:
        return harm_averted(self._battlefield, state, forecast, cast(AndrusUnit, target))
