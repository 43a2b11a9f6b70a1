"""What would come of an order: its odds, its risks, and what the GM is told to roll."""

from typing import cast

from mypy_extensions import i64

from encounters.andrus.rules.actions import Deed
from encounters.andrus.rules.attacks import Attacks, Terms, crewmate, infects
from encounters.andrus.rules.flight import is_dive_strike, landing_place
from encounters.andrus.rules.movement import must_act_prone, stays_prone
from encounters.andrus.rules.movement_risks import Journey, expected_harm
from encounters.andrus.rules.turns import grip_lost
from encounters.andrus.ships.boarding import Ropework, work_briefing, work_forecast
from encounters.andrus.stat_blocks import Attack
from encounters.andrus.state import AndrusUnit
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.andrus.terrain.hazards import PULL_OUT, pull_forecast
from encounters.andrus.text import attack_briefing, full_briefing, infection_reply, pull_briefing
from encounters.core.creature import Action
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from encounters.core.text import Briefing


def forecast(
    attacks: Attacks, state: State, unit: AndrusUnit, action: Action, place: i64, target: AndrusUnit
) -> Forecast:
    battlefield = attacks.battlefield
    if isinstance(action, Attack):
        terms = _terms(attacks, state, unit, action, place, target, must_act_prone(battlefield, unit))
        if action.is_joint:
            own, mate = terms.forecast, crewmate(state, unit, place, target)
            return own if mate is None else own.plus(attacks.opportunity(state, mate, target, target.at).forecast)
        rider = action.rider
        return terms.forecast if rider is None else terms.forecast_with(action, rider, target)
    if isinstance(action, Deed):
        return action.forecast(battlefield, state, unit, place, target)
    if isinstance(action, Ropework):
        return work_forecast(battlefield, state, unit, action, place)
    return pull_forecast(battlefield, state, unit) if action is PULL_OUT else NO_EFFECT


def peril(attacks: Attacks, journey: Journey, state: State, unit: AndrusUnit, order: Order) -> float:
    harm = expected_harm(attacks, journey.trace(state, unit, order), state, unit)
    return harm if unit.holding == NOBODY else harm + grip_lost(state, unit, order)


def ends_at(battlefield: Battlefield, state: State, order: Order) -> i64:
    unit = cast(AndrusUnit, state.units[order.unit])
    if is_dive_strike(battlefield, unit, order.action, order.to):
        return landing_place(battlefield, state, unit, order.to)
    return order.end


def brief(attacks: Attacks, state: State, order: Order, target: AndrusUnit) -> Briefing:
    battlefield, action, unit = attacks.battlefield, order.action, cast(AndrusUnit, state.units[order.unit])
    if isinstance(action, Attack):
        return _brief_attack(attacks, state, unit, order, action, target)
    if isinstance(action, Deed):
        return action.brief(battlefield, state, unit, order.to, target)
    if isinstance(action, Ropework):
        return work_briefing(battlefield, state, target, action, order.to)
    return pull_briefing(battlefield, state, unit) if action is PULL_OUT else Briefing()


def _brief_attack(
    attacks: Attacks, state: State, unit: AndrusUnit, order: Order, attack: Attack, target: AndrusUnit
) -> Briefing:
    terms = _terms(attacks, state, unit, attack, order.to, target, stays_prone(attacks.battlefield, unit, order))
    if attack.is_joint:
        own, mate = attack_briefing(terms), crewmate(state, unit, order.to, target)
        if mate is None:
            return own
        dice = attack_briefing(attacks.opportunity(state, mate, target, target.at)).dice
        reply = f"{state.scenario.members[mate.index].name} strikes with it ({dice}), using its next Primary Action."
        return Briefing(own.dice, reply, own.modifiers)
    own = full_briefing(terms, state, unit, attack, target)
    if infects(unit, attack.is_melee, target):
        return Briefing(own.dice, f"{own.reply} {infection_reply(state, target)}".strip(), own.modifiers)
    return own


def _terms(
    attacks: Attacks, state: State, unit: AndrusUnit, attack: Attack, place: i64, target: AndrusUnit, is_prone: bool
) -> Terms:
    """The terms that an attack will have once the unit has moved to `place`."""
    is_dive = is_dive_strike(attacks.battlefield, unit, attack, place) or (unit.diving and attack.is_melee)
    return attacks.terms(state, unit, attack, place, target, target.at, is_prone, is_dive)
