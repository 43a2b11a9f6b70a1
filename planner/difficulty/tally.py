"""Playing a run of fights and counting what happened. This is compiled."""

from typing import NamedTuple

from mypy_extensions import i64

from encounters.core.dice import SeededDice
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import State
from encounters.core.unit import DOWN
from policies.fight import play
from policies.policy import Policy


class Tally(NamedTuple):
    """Totals are whole numbers, so they add up the same however the fights were shared out."""

    fights: int = 0
    heroes_win: int = 0
    foes_win: int = 0
    rounds: int = 0
    rounds_squared: int = 0
    hero_deaths: int = 0
    hero_deaths_squared: int = 0
    creature_turns: int = 0


def play_fights(
    rules: Ruleset, heroes: Policy, foes: Policy, seed: i64, first: i64, count: i64, start: State | None = None
) -> Tally:
    """Play the fights numbered from `first`, on from `start` if given. Each depends only on the seed and its number."""
    opening, state = rules.new_state() if start is None else start, rules.new_state()
    dice = SeededDice(seed)
    state.dice = dice
    heroes_win = foes_win = rounds = rounds_squared = deaths = deaths_squared = turns = 0
    for fight in range(first, first + count):
        state.load(opening)
        dice.use_stream(fight)
        heroes.start(fight)
        foes.start(fight)
        if start is None:
            rules.begin(state)
        turns += int(play(rules, state, heroes, foes))
        if state.result == HEROES:
            heroes_win += 1
        elif state.result == FOES:
            foes_win += 1
        fallen = 0
        for hero in state.side(HEROES):
            if hero.out == DOWN and not hero.creature.is_extra:
                fallen += 1
        rounds += int(state.round)
        rounds_squared += int(state.round * state.round)
        deaths += fallen
        deaths_squared += fallen * fallen
    return Tally(count, heroes_win, foes_win, rounds, rounds_squared, deaths, deaths_squared, turns)
