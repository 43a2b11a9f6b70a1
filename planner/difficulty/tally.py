"""Playing a run of fights and counting what happened. This is compiled."""

from typing import cast

from mypy_extensions import i64

from encounters.core.dice import SeededDice
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import State
from planner.difficulty.census import OUT_OF_TIME, STALEMATE, Counting, dead_heroes, how_drawn
from planner.difficulty.totals import Tally
from policies.fight import play
from policies.policy import Policy


def play_fights(
    rules: Ruleset,
    heroes: Policy,
    foes: Policy,
    seed: i64,
    first: i64,
    count: i64,
    start: State | None = None,
    counting: Counting | None = None,
) -> Tally:
    """Play the fights numbered from `first`, on from `start` if given. Each depends only on the seed and its number."""
    opening, state = rules.new_state() if start is None else start, rules.new_state()
    state.dice = SeededDice(seed)
    if counting is not None:
        state.ledger = counting.ledger
    heroes_win = foes_win = rounds = rounds_squared = deaths = deaths_squared = turns = fatal = 0
    time_outs = stalemates = 0
    for fight in range(first, first + count):
        state.load(opening)
        turns += int(play_numbered(rules, state, heroes, foes, fight, start is not None))
        if state.result == HEROES:
            heroes_win += 1
        elif state.result == FOES:
            foes_win += 1
        else:
            ending = how_drawn(rules, state)
            time_outs += int(ending == OUT_OF_TIME)
            stalemates += int(ending == STALEMATE)
        fallen = len(dead_heroes(opening, state))
        rounds += int(state.round)
        rounds_squared += int(state.round * state.round)
        deaths += fallen
        deaths_squared += fallen * fallen
        fatal += min(fallen, 1)
        if counting is not None:
            counting.count(state, fight, fallen)
    return Tally(
        count, heroes_win, foes_win, rounds, rounds_squared, deaths, deaths_squared, turns, fatal,
        time_outs, stalemates, 0,
    )  # fmt: skip


def play_numbered(rules: Ruleset, state: State, heroes: Policy, foes: Policy, number: i64, is_begun: bool) -> i64:
    """Play one fight, from a State that has SeededDice. Returns how many turns creatures took."""
    cast(SeededDice, state.dice).use_stream(number)
    heroes.start(number)
    foes.start(number)
    if not is_begun:
        rules.begin(state)
    return play(rules, state, heroes, foes)
