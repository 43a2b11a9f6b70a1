"""The Reach and the environments in the table's words: risks with their odds, and what only the GM can judge."""

from typing import Final, cast

from mypy_extensions import i64

from encounters.andrus.checks import body_save_pool, check_words, speed_save_pool
from encounters.andrus.fighter import AndrusState, Fighter
from encounters.andrus.hazards import (
    ASH_THRESHOLD,
    DASH_IN_ASH,
    PAST_A_VENT,
    PULL_THRESHOLD,
    coat,
    hazard_pool,
    hazard_test,
    hazard_threshold,
    is_at_the_edge,
    tumble_damage,
    turn_start_marks,
)
from encounters.andrus.murin import INFECTION_THRESHOLD
from encounters.andrus.reach import CLOUD, PULLING, VENTING
from encounters.andrus.rescue import pull_pool
from encounters.andrus.sea import CALM
from encounters.andrus.stage import Stage
from encounters.andrus.traits import ECHO_TOUCHED, MURIN_TOUCH, SCAR_AWARENESS
from encounters.core import environments
from encounters.core.briefing import Briefing
from encounters.core.state import State

_THE_REACH: Final = (environments.REACH_MARGIN, environments.DEEP_REACH)
_TO_JUDGE: Final = {
    environments.JUNGLE: "Dense jungle: Kasia sense heat, so shadows hide nobody from them.",
    environments.URBAN: "Urban: the Ekhari are at home, and a Shinekeeper's Shadow is yours to judge.",
}


def hazard_risk(stage: Stage, state: State, unit: Fighter, kind: i64) -> str:
    if kind == PAST_A_VENT:
        aim = f"to pass the active fissure, or take {_less_coat('1d3', unit)} and be Hindered"
    elif kind == DASH_IN_ASH:
        aim = "to Dash through ash, or end Prone"
    else:
        aim = f"to Dash on the heights, or take {tumble_damage(stage).label} and end Prone"
    return check_words(hazard_test(kind), hazard_pool(state, unit, kind), hazard_threshold(stage, kind), aim)


def turn_start_risks(stage: Stage, state: State, unit: Fighter, place: i64, when: str) -> list[str]:
    marks = turn_start_marks(stage, state, unit, place)
    risks: list[str] = []
    if marks & PULLING:
        fate = f"into the fissure for {_less_coat('2d6', unit)}" if is_at_the_edge(stage, unit) else "to the edge"
        aim = f"{when}, or be Slowed and pulled {fate}"
        risks.append(check_words("Speed Save", speed_save_pool(unit, CALM), PULL_THRESHOLD, aim))
    if marks & CLOUD:
        aim = f"{when}, or be Hindered by the ash cloud"
        risks.append(check_words("Body Save", body_save_pool(unit, CALM), ASH_THRESHOLD, aim))
    return risks


def pull_briefing(stage: Stage, state: State, unit: Fighter) -> Briefing:
    roll, threshold = pull_pool(state, unit), stage.reach.rulings.rescue_threshold
    return Briefing(check_words("Athletics", roll, threshold, "to pull it from the fissure"))


def infection_reply(state: State, target: Fighter) -> str:
    check = check_words(
        "Body Save", body_save_pool(target, CALM), INFECTION_THRESHOLD, "or catches the Murin infection"
    )
    return f"If hit, {state.scenario.members[target.index].name} rolls a {check}."


def reach_reminders(stage: Stage, state: State, unit: Fighter) -> list[str]:
    scenario, reach = state.scenario, stage.reach
    notes = [f"{risk}." for risk in turn_start_risks(stage, state, unit, unit.at, "as this Turn starts")]
    if unit.character.has(MURIN_TOUCH):
        notes.append("Warn the players before it strikes: its touch carries the Murin infection.")
    if unit.infected:
        notes.append("It has the Murin infection, Stage 1. Its course after the fight is yours to run.")
    if unit.engulfed:
        notes.append("At 0 Health in the fissure, it must be pulled out before it can be stabilized.")
    woken = cast(AndrusState, state).woken
    names = [stage.board.name(stage.board.places[min(nodes)]) for nodes in reach.dormant]
    asleep = [name for number, name in enumerate(names) if not woken >> number & 1]
    if asleep:
        notes.append(f"You may wake a dormant fissure ({', '.join(asleep)}), as after Elemental powers or with Murin.")
    if woken and reach.present & VENTING:
        notes.append(f"Now active: the fissure at {', '.join([name for name in names if name not in asleep])}.")
    if reach.present & CLOUD:
        notes.append("Notice by sight through ash cloud has Disadvantage.")
    tradition = unit.character.gifts.tradition
    if tradition is not None and tradition.name == "Scar Reading" and scenario.scene.environment in _THE_REACH:
        notes.append("Scar Reading is at its keenest in the Reach: lower its detection Thresholds.")
    if scenario.scene.environment in _TO_JUDGE:
        notes.append(_TO_JUDGE[scenario.scene.environment])
    if asleep or unit.character.has(ECHO_TOUCHED | MURIN_TOUCH):
        aware = [each for each in state.units if not each.out and cast(Fighter, each).character.has(SCAR_AWARENESS)]
        if aware:
            who = ", ".join([scenario.members[each.index].name for each in aware])
            notes.append(f"Scar Awareness picks out dormant fissures and the Murin-touched: {who}.")
    return notes


def _less_coat(dice: str, unit: Fighter) -> str:
    return f"{dice}-1" if coat(unit) else dice
