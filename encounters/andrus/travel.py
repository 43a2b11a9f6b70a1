"""Rolling for the risks of a move, and weighing them beforehand."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus.attacks import Attacks
from encounters.andrus.checks import passes
from encounters.andrus.conditions import PRONE, gain
from encounters.andrus.crossings import (
    SETBACK_HP,
    catch_a_rope,
    crossing_name,
    fall_short,
    harm_of_a_slip,
    harm_of_falling_short,
)
from encounters.andrus.fighter import Fighter
from encounters.andrus.flight import LANDING_THRESHOLD, LOW, band, fall_damage, landing_pool, would_sink
from encounters.andrus.gaps import LEAPING
from encounters.andrus.ground import afloat_threshold
from encounters.andrus.hazards import (
    PAST_A_VENT,
    after_falling_short,
    harm_of_staying,
    hazard_harm,
    is_hazard,
    resists,
    suffer,
)
from encounters.andrus.opportunity import can_react
from encounters.andrus.risks import FOOTING, IN_RIGGING, OPPORTUNITY, Journey, Risk
from encounters.andrus.sea import EXTREME
from encounters.andrus.stage import Stage
from encounters.andrus.traits import TIDAL_BODY
from encounters.andrus.turns import afloat_pool
from encounters.core.dice import CHANCE, CHECK
from encounters.core.events import Acted, Moved, Triggered
from encounters.core.places import OUT_OF_REACH, column, node_of, row
from encounters.core.rolls import total
from encounters.core.state import State
from encounters.core.terrain import ALOFT

CHECK_NAMES: Final = ("", "Athletics", "Athletics or Acrobatics", "Acrobatics")
"""By kind of Risk."""

_COMPASS: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def travel(attacks: Attacks, journey: Journey, state: State, unit: Fighter, to: i64, after_action: bool) -> bool:
    """Make one leg of a traced order. Returns whether the unit got there and can move on."""
    routes = journey.second_leg if after_action else journey.first_leg
    for risk in journey.risks:
        if risk.after_action != after_action:
            continue
        if risk.kind == OPPORTUNITY:
            _opportunity_attack(attacks, state, risk, unit)
            if unit.out:
                return False
        elif is_hazard(risk.kind):
            if not resists(journey.stage, state, unit, risk.kind):
                if risk.kind != PAST_A_VENT:
                    _stop(state, unit, routes.path(to), risk.step)
                suffer(journey.stage, state, unit, risk.kind)
                if unit.out or risk.kind != PAST_A_VENT:
                    return False
        elif risk.kind >= LEAPING:
            if not passes(state, unit, crossing_name(risk.kind), journey.pool(state, risk), risk.threshold, CHECK):
                _stop(state, unit, routes.path(to), risk.step)
                fall_short(journey.stage, state, unit, risk.kind, risk.place, risk.far)
                if journey.stage.reach.present:
                    after_falling_short(journey.stage, state, unit)
                return False
        elif not passes(state, unit, CHECK_NAMES[risk.kind], journey.pool(state, risk), risk.threshold, CHECK):
            _stop(state, unit, routes.path(to), risk.step)
            if risk.kind == FOOTING:
                _lose_footing(journey.stage, state, unit)
            elif risk.kind == IN_RIGGING and state.board.terrain_at(unit.at) == ALOFT:
                catch_a_rope(journey.stage, state, unit)
            return False
    if not state.has_room(unit, to):
        # Its own action has put somebody there.
        _stop(state, unit, routes.path(to), OUT_OF_REACH)
        return False
    if to != unit.at:
        if state.sink is not None:
            state.sink.append(Moved(unit.index, tuple(routes.path(to))))
        state.put(unit, to)
    return True


def expected_harm(attacks: Attacks, journey: Journey, state: State, unit: Fighter) -> float:
    stage, end = journey.stage, journey.end
    harm = 0.0
    for risk in journey.risks:
        if risk.kind == OPPORTUNITY:
            harm += attacks.opportunity(state, risk.who, unit, risk.place).forecast.dealt(unit.hp)
        elif is_hazard(risk.kind):
            harm += hazard_harm(stage, state, unit, risk.kind)
        elif risk.kind >= LEAPING:
            fails = 1.0 - journey.pool(state, risk).chance_of_at_least(risk.threshold)
            harm += fails * harm_of_falling_short(stage, state, unit, risk.kind, risk.place, risk.far)
        elif risk.kind == IN_RIGGING and state.board.terrain_at(risk.place) == ALOFT:
            fails = 1.0 - journey.pool(state, risk).chance_of_at_least(risk.threshold)
            harm += fails * (SETBACK_HP + harm_of_a_slip(stage, state, unit, risk.place))
        else:
            harm += SETBACK_HP * (1.0 - journey.pool(state, risk).chance_of_at_least(risk.threshold))
    if would_sink(unit, end, journey.kept_aloft) and band(end) == LOW:
        fails = 1.0 - landing_pool(state, unit).chance_of_at_least(LANDING_THRESHOLD)
        harm += fails * (fall_damage(stage, end).mean + SETBACK_HP)
    if stage.has_sides and stage.in_water(end) and not unit.character.has(TIDAL_BODY):
        # Going overboard takes it out of the fight for some Turns.
        harm += SETBACK_HP if stage.in_water(unit.at) else max(SETBACK_HP, float(unit.hp))
    if stage.in_water(end) and afloat_threshold(unit.character):
        fails = 1.0 - afloat_pool(state, unit).chance_of_at_least(afloat_threshold(unit.character))
        harm += fails * fails * float(unit.hp)
    if stage.reach.present:
        harm += harm_of_staying(stage, state, unit, end)
    return min(harm, float(unit.hp))


def _opportunity_attack(attacks: Attacks, state: State, risk: Risk, unit: Fighter) -> None:
    foe = risk.who
    attack = foe.melee(state)
    if attack is not None and can_react(foe, unit) and state.dice.choose(foe, "Opportunity Attack", True):
        foe.reactions -= 1
        if state.sink is not None:
            state.sink.append(Triggered(foe.index, "Opportunity Attack"))
            state.sink.append(Acted(foe.index, attack.name, (unit.index,)))
        attacks.opportunity(state, foe, unit, risk.place).resolve(state, foe, attack, unit)


def _stop(state: State, unit: Fighter, path: vec[i64], step: i64) -> None:
    """End a move early, short of any ally that it was passing."""
    step = min(step, len(path) - 1)
    while step and not state.has_room(unit, path[step]):
        step -= 1
    if step and state.sink is not None:
        state.sink.append(Moved(unit.index, tuple(list(path)[: step + 1])))
    state.put(unit, path[step])


def _lose_footing(stage: Stage, state: State, unit: Fighter) -> None:
    """In Extreme seas it is also thrown one square, by a d8 clockwise from north, if nothing is in the way."""
    board, start = stage.board, unit.at
    gain(state, unit, PRONE)
    if stage.sea != EXTREME or board.shares_places:
        return
    east, south = _COMPASS[state.dice.roll(total(1, 8), unit, CHANCE) - 1]
    for edge in range(board.edges.first[node_of(start)], board.edges.first[node_of(start) + 1]):
        place = board.places[board.edges.to[edge]]
        if column(place) - column(start) == east and row(place) - row(start) == south:
            if stage.ways[unit.index].legs.stands[node_of(place)] and state.has_room(unit, place):
                state.put(unit, place)
                if state.sink is not None:
                    state.sink.append(Moved(unit.index, (start, place)))
