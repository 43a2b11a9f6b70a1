"""The fights that a tactics card is drawn from: the rating's heroes against foes who play well."""

from dataclasses import replace

from encounters.core.dice import SeededDice, mix
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import State
from planner.difficulty.batches import Arena, Match
from planner.difficulty.census import dead_heroes
from planner.players import make_policy
from policies.fight import play
from policies.policy import Policy

FOES_POLICY = "veteran"
LAST = 1 << 20


class Trials:
    """The mastermind is too slow to play thousands of fights, so the veteran stands in for it."""

    def __init__(self, match: Match) -> None:
        self.match = replace(match, heroes=FOES_POLICY if match.heroes == "mastermind" else match.heroes)
        arena = Arena(replace(self.match, foes=FOES_POLICY))
        self.rules, self.opening = arena.rules, arena.opening()
        self.heroes, self.foes = self.policy(self.match.heroes, HEROES), self.policy(FOES_POLICY, FOES)
        self.turns = 0
        """How many turns creatures have taken so far: the measure of work done."""
        self._dice = SeededDice(match.seed)
        self._state = self.opening.copy()
        self._state.dice = self._dice

    def policy(self, name: str, side: int) -> Policy:
        return make_policy(name, self.rules, mix(self.match.seed, side), self.match.effort)

    def resume(self, number: int, position: State) -> State:
        """A position on the dice of the fight of that number. The State is reused by the next call."""
        self._dice.use_stream(number)
        self._state.sink = None
        self._state.load(position)
        return self._state

    def begin(self, number: int) -> State:
        state = self.resume(number, self.opening)
        if self.match.state is None:
            self.rules.begin(state)
        return state

    def play(self, number: int, state: State, foes: Policy, last_round: int = LAST) -> None:
        self.heroes.start(number)
        foes.start(number)
        self.turns += int(play(self.rules, state, self.heroes, foes, last_round)) + 1

    def someone_died(self, state: State) -> bool:
        return bool(dead_heroes(self.opening, state))
