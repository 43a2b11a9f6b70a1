"""An order in the table's words."""

from typing import Final

from encounters.andrus.attacks import Attacks, Terms, rider_threshold
from encounters.andrus.channel import strain_words
from encounters.andrus.character import CAST, Attack
from encounters.andrus.checks import check_words
from encounters.andrus.conditions import PRONE
from encounters.andrus.crossings import crossing_aim, crossing_name, slip_words
from encounters.andrus.fighter import Fighter
from encounters.andrus.flight import LANDING_THRESHOLD, LOW, band, band_below, fall_damage, landing_pool, would_sink
from encounters.andrus.gaps import LEAPING
from encounters.andrus.ground import afloat_threshold
from encounters.andrus.hazards import is_hazard
from encounters.andrus.modifiers import modifier_words
from encounters.andrus.movement import standing_takes_primary, stays_prone
from encounters.andrus.pools import EDGES
from encounters.andrus.reach_words import hazard_risk, turn_start_risks
from encounters.andrus.recovery import bond, escape_name, escape_pool, escape_threshold
from encounters.andrus.riders import rider_words
from encounters.andrus.risks import FOOTING, IN_RIGGING, OPPORTUNITY, Journey, Risk
from encounters.andrus.sea import EXTREME
from encounters.andrus.travel import CHECK_NAMES
from encounters.andrus.turns import afloat_pool
from encounters.core.briefing import Briefing, Passage
from encounters.core.orders import Order
from encounters.core.places import CLOSE, SQUARE, altitude, level
from encounters.core.state import State
from encounters.core.terrain import ALOFT

_AIMS: Final = ("", "to swim on", "to pass the rigging", "or fall Prone")
"""By kind of Risk."""


def attack_briefing(terms: Terms) -> Briefing:
    dice = f"{terms.roll.dice}D against Defense {terms.defense}"
    if terms.roll.edge:
        dice += f", {EDGES[terms.roll.edge + 1]}"
    if terms.bonus:
        dice += f", +{terms.bonus} damage"
    return Briefing(dice, "", modifier_words(terms.circumstances))


def full_briefing(terms: Terms, state: State, unit: Fighter, attack: Attack, target: Fighter) -> Briefing:
    """With what the attack costs its user, and the condition that it carries."""
    plain, rider = attack_briefing(terms), attack.rider
    reply = ["Its shield gives no cover until its next Turn."] if attack.is_bash else []
    if rider is not None:
        follows = rider_words(terms.stage, state, rider, target, rider_threshold(rider))
        reply.append(f"On {terms.needed_for_rider(attack)}+ successes, {follows}")
    strain = strain_words(unit) if attack.kind == CAST else []
    return Briefing(plain.dice, " ".join(reply), strain + plain.modifiers)


def describe_passage(attacks: Attacks, journey: Journey, state: State, unit: Fighter, order: Order) -> Passage:
    risks = [_risk(attacks, journey, state, unit, risk) for risk in journey.risks]
    if not order.leaves:
        risks += _end_of_turn(journey, state, unit)
        risks += turn_start_risks(journey.stage, state, unit, journey.end, "as its next Turn starts")
    return Passage(_manner(journey, state, unit, order), risks)


def _manner(journey: Journey, state: State, unit: Fighter, order: Order) -> list[str]:
    stage = journey.stage
    manner: list[str] = []
    if stays_prone(stage, unit, order):
        manner.append("Stays Prone.")
    elif unit.has(PRONE):
        manner.append(f"Stand up ({'Primary' if standing_takes_primary(stage, unit) else 'Minor'} Action).")
    if bond(unit) and order.action is None:
        roll = escape_pool(stage, state, unit)
        manner.append(check_words(escape_name(unit), roll, escape_threshold(stage, unit), "to break free") + ".")
    was_airborne = altitude(unit.at) != 0
    if order.dash:
        dives = was_airborne and (level(unit.at) - level(order.end)) * SQUARE > CLOSE
        manner.append("Dive (Full Action)." if dives else "Dash.")
    if journey.is_dive:
        where = "" if journey.end == order.to else f" at {stage.board.name(journey.end)}"
        manner.append(f"Dive Strike: it lands{where}." if altitude(journey.end) == 0 else "Dive Strike.")
    elif not was_airborne and altitude(order.end) != 0:
        manner.append("Take off (Minor Action).")
    elif was_airborne and altitude(order.end) == 0:
        manner.append("Land (Minor Action).")
    elif was_airborne and not journey.kept_aloft and not would_sink(unit, order.end, False) and not unit.conditions:
        manner.append("Hover.")
    return manner


def _risk(attacks: Attacks, journey: Journey, state: State, unit: Fighter, risk: Risk) -> str:
    if risk.kind == OPPORTUNITY:
        chance = attacks.opportunity(state, risk.who, unit, risk.place).forecast.lands
        return f"Opportunity attack from {state.scenario.members[risk.who.index].name}: {chance:.0%} to hit"
    if is_hazard(risk.kind):
        return hazard_risk(journey.stage, state, unit, risk.kind)
    if risk.kind >= LEAPING:
        return check_words(crossing_name(risk.kind), journey.pool(state, risk), risk.threshold, crossing_aim(risk.kind))
    aim = _AIMS[risk.kind]
    if risk.kind == IN_RIGGING and state.board.terrain_at(risk.place) == ALOFT:
        slip = slip_words(journey.stage, state, unit, risk.place)
        return check_words(CHECK_NAMES[risk.kind], journey.pool(state, risk), risk.threshold, aim) + slip
    if risk.kind == FOOTING and journey.stage.sea == EXTREME:
        aim += " and be thrown 5 ft"
    return check_words(CHECK_NAMES[risk.kind], journey.pool(state, risk), risk.threshold, aim)


def _end_of_turn(journey: Journey, state: State, unit: Fighter) -> list[str]:
    stage, end = journey.stage, journey.end
    if would_sink(unit, end, journey.kept_aloft):
        if band(end) != LOW:
            return [f"Sinks to {stage.board.name(band_below(stage, state, unit, end))} as its Turn ends"]
        aim = f"or take {fall_damage(stage, end).label} and land Prone"
        return ["Sinks to the ground. " + check_words("Acrobatics", landing_pool(state, unit), LANDING_THRESHOLD, aim)]
    if stage.in_water(end) and afloat_threshold(unit.character):
        return [check_words("Athletics", afloat_pool(state, unit), afloat_threshold(unit.character), "to stay afloat")]
    if stage.has_sides and stage.in_water(end):
        return ["Overboard: it takes an Athletics roll to climb back"]
    return []
