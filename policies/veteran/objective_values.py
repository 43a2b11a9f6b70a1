"""What objectives make of each unit and each position, for the veteran's judgement and the search's."""

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board.places import CLOSE, NEAR, NOWHERE, OUT_OF_REACH, beneath
from encounters.core.creature import DOWN, Unit
from encounters.core.objectives import holders, is_near, prize_place
from encounters.core.scenario import DELAY, GUARD, NOBODY, SEIZE, Objective
from encounters.core.state import State
from policies.veteran.appraisal import Appraisal
from policies.weights import AT_THE_POST, CARRIED, DECISIVE, IN_THE_WAY, WOUNDED_CARRIER, WOUNDED_PRIZE


def post_of(state: State, objective: Objective) -> i64:
    """The place that an objective is now about, or NOWHERE."""
    if objective.kind == SEIZE:
        return prize_place(state, objective)
    if objective.unit != NOBODY and not state.units[objective.unit].out:
        return state.units[objective.unit].at
    if objective.seizure != NOBODY:
        return prize_place(state, state.scenario.script.objectives[objective.seizure])
    return objective.place


def objective_weight(state: State, unit: Unit, appraisals: vec[Appraisal]) -> float:
    """How many times its threat it is worth to be rid of a unit, or to keep it."""
    most = 1.0
    for objective in state.scenario.script.objectives:
        if objective.unit == unit.index or state.carriers[objective.index] == unit.index:
            threats = appraisals[unit.index].threat
            for ally in state.side(unit.side):
                if ally is not unit and not ally.out:
                    threats += appraisals[ally.index].threat
            return max(DECISIVE * threats / appraisals[unit.index].threat, IN_THE_WAY)
        if objective.side == unit.side and objective.unit != NOBODY and not state.units[objective.unit].out:
            continue
        post = post_of(state, objective)
        if post != NOWHERE and is_near(state, unit, unit.at, post, objective.clear_feet):
            most = IN_THE_WAY
    return most


def is_hurried(state: State, side: i64) -> bool:
    """Whether waiting plays into the enemy's hands."""
    for objective in state.scenario.script.objectives:
        if objective.side != side and (objective.rounds > 0 or objective.kind == SEIZE):
            return True
    return False


def with_objectives(state: State, side: i64, chance: float) -> float:
    """A side's chance to win an undecided fight, given its chance to be the last side standing."""
    for objective in state.scenario.script.objectives:
        theirs = chance if objective.side == side else 1.0 - chance
        if not state.broken[objective.group]:
            theirs += (1.0 - theirs) * _progress(state, objective)
        if objective.kind == GUARD and objective.seizure == NOBODY:
            theirs *= 1.0 - _danger(state, objective)
        chance = theirs if objective.side == side else 1.0 - theirs
    return chance


def _progress(state: State, objective: Objective) -> float:
    """From 0 to 1: about the chance that the objective wins a fight that would otherwise be lost."""
    if objective.kind == DELAY or objective.kind == GUARD:
        if not objective.rounds:
            return 0.0
        left = float(objective.rounds - state.round + 1)
        lasts: float = _health(state, objective) ** (0.5 * left)
        return lasts * float(state.round) / float(objective.rounds + 1)
    if state.carriers[objective.index] != NOBODY:
        carrier = state.units[state.carriers[objective.index]]
        least: i64 = OUT_OF_REACH
        for way_out in objective.exits:
            least = min(least, state.board.distance(beneath(carrier.at), carrier.width, way_out, 1))
        return CARRIED + (1.0 - CARRIED) * _nearness(least) * (1.0 - WOUNDED_CARRIER * _wounds(carrier))
    post = post_of(state, objective)
    if post != NOWHERE:
        return _control(state, objective.side, post, objective.clear_feet)
    return WOUNDED_PRIZE * AT_THE_POST * _wounds(state.units[objective.unit])


def _danger(state: State, objective: Objective) -> float:
    if objective.unit != NOBODY:
        ward = state.units[objective.unit]
        return 0.0 if ward.out else AT_THE_POST * _wounds(ward)
    return _control(state, 1 - objective.side, objective.place, CLOSE)


def _control(state: State, side: i64, post: i64, clear_feet: i64) -> float:
    """How near a side is to having a post to itself."""
    least: i64 = OUT_OF_REACH
    for unit in state.side(side):
        if not unit.out and not state.broken[unit.group]:
            least = min(least, state.board.distance(unit.at, unit.width, post, 1))
    return AT_THE_POST * _nearness(least) / float(1 + holders(state, 1 - side, post, clear_feet))


def _health(state: State, objective: Objective) -> float:
    left: i64 = 0
    whole: i64 = 0
    for unit in state.side(objective.side):
        if unit.group == objective.group and (not unit.out or unit.out == DOWN):
            left += unit.hp
            whole += unit.creature.hp
    return float(left) / float(max(whole, 1))


def _nearness(feet: i64) -> float:
    return float(NEAR) / float(NEAR + feet)


def _wounds(unit: Unit) -> float:
    return 1.0 - float(unit.hp) / float(unit.creature.hp)
