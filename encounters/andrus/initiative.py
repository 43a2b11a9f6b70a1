"""The order of play: Initiative, and passing the Turn down it round by round."""

from typing import cast

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus.conditions import STUNNED
from encounters.andrus.fighter import Fighter
from encounters.andrus.formation import resolve_workings
from encounters.andrus.hazards import settle, start_of_turn, wake_those_due
from encounters.andrus.pools import EVEN, pool
from encounters.andrus.stage import Stage
from encounters.andrus.turns import end_turn, start_turn
from encounters.andrus.upkeep import check_holder, run_down
from encounters.core.cueing import review
from encounters.core.dice import INITIATIVE
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY
from encounters.core.state import UNDECIDED, State
from encounters.core.unit import WAITING, Unit


def begin(rules: Ruleset, stage: Stage, state: State) -> None:
    _open(state)
    if state.result == UNDECIDED:
        _start_from(rules, stage, state, 0)


def skip_to(state: State, side: i64) -> None:
    _open(state)
    for turn in range(len(state.order)):
        unit = state.units[state.order[turn]]
        if unit.side == side and not unit.out:
            state.turn = turn
            give_turn(unit)
            return


def advance(rules: Ruleset, stage: Stage, state: State) -> None:
    unit = cast(Fighter, state.units[state.order[state.turn]])
    unit.ready = False
    if not unit.out:
        end_turn(stage, state, unit)
    run_down(state, unit)
    if state.is_scripted:
        review(state)
    if state.result == UNDECIDED:
        _start_from(rules, stage, state, state.turn + 1)


def reorder(rules: Ruleset, stage: Stage, state: State, order: vec[i64], turn: i64) -> None:
    """The GM's new order of play, with the Turn at `turn`. One who is interrupted takes up its own Turn later."""
    acting = cast(Fighter, state.units[state.order[state.turn]])
    state.order, state.turn = order, turn
    if order[turn] != acting.index:
        acting.ready, acting.interrupted = False, not acting.out
        _start_from(rules, stage, state, turn)


def to_act(state: State) -> list[Unit]:
    count = len(state.order)
    cycle = [state.units[state.order[(state.turn + later) % count]] for later in range(count)]
    return [unit for unit in cycle if unit.group == cycle[0].group and not unit.out]


def give_turn(unit: Unit) -> None:
    unit.ready = not unit.out and not unit.has(STUNNED)


def _open(state: State) -> None:
    state.begin_round()
    state.order = roll_initiative(state)
    state.settle()
    if state.is_scripted:
        review(state)


def roll_initiative(state: State) -> vec[i64]:
    """Speed + Wit successes, ties by Speed, then as listed. Those in an order that the GM typed come first."""
    scenario = state.scenario
    order = list(scenario.initiative)
    ranks: list[int] = []
    squads: dict[str, int] = {}
    for unit in state.units:
        if unit.index not in order:
            squad = scenario.members[unit.index].squad
            if squad and squad in squads:
                ranks.append(unit.index - squads[squad])
                continue
            character = cast(Fighter, unit).character
            roll = pool(character.speed_dice + character.wit, EVEN)
            is_absent = unit.out != 0 and unit.out != WAITING
            successes = 0 if is_absent else state.dice.roll(roll, unit, INITIATIVE)
            standing = successes << 24 | character.speed_dice << 12
            ranks.append(unit.index - standing)
            if squad and not is_absent:
                squads[squad] = standing
    order += [rank & 0xFFF for rank in sorted(ranks)]
    opener = 0 if scenario.first == NOBODY else order.index(scenario.first)
    return vec[i64](order[opener:] + order[:opener])


def _start_from(rules: Ruleset, stage: Stage, state: State, turn: i64) -> None:
    while turn == len(state.order) or state.units[state.order[turn]].out:
        turn += 1
        if turn > len(state.order):
            _close_round(rules, stage, state)
            if state.result != UNDECIDED:
                return
            turn = 0
    state.turn = turn
    unit = cast(Fighter, state.units[state.order[turn]])
    if unit.interrupted:
        unit.interrupted = False
        give_turn(unit)
        return
    unit.shield_lowered = False
    check_holder(state, unit)
    if unit.conditions:
        start_turn(stage, state, unit)
    if stage.has_hazards and not unit.out:
        wake_those_due(stage, state)
        settle(stage, state)
        start_of_turn(stage, state, unit)
    give_turn(unit)


def _close_round(rules: Ruleset, stage: Stage, state: State) -> None:
    if rules.has_stakes:
        resolve_workings(stage, state)
        if state.result != UNDECIDED:
            return
    rules.next_round(state)
    if state.result == UNDECIDED:
        for unit in state.units:
            cast(Fighter, unit).regain_reaction()
