"""How good a position is for one side."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.doctrine import TO_WIN
from encounters.core.state import DRAW, UNDECIDED, State
from encounters.core.unit import WAITING
from policies.appraisal import Appraisal
from policies.stakes import with_objectives
from policies.strength import Strength
from policies.weights import Tuning


@final
class Evaluation:
    def __init__(self, appraisals: vec[Appraisal], tuning: Tuning) -> None:
        self._tuning: Final = tuning
        self._strength: Final = Strength(appraisals)
        self._appraisals: Final = appraisals
        self.doctrine = TO_WIN
        """That of the group whose plans are scored."""

    def score(self, state: State, side: i64, rounds: i64) -> float:
        """`rounds` is how long it took to get here."""
        worth = self.win_chance(state, side) if state.result != DRAW else self._tuning.draw
        worth *= 1.0 - self._tuning.round_cost * float(rounds)
        return (
            worth
            - self._tuning.harm_dealt * 0.5 * (self.doctrine.wounds + self.doctrine.kills) * _health(state, 1 - side)
            + self._tuning.harm_taken * self.doctrine.skin * _health(state, side)
        )

    def win_chance(self, state: State, side: i64) -> float:
        if state.result != UNDECIDED:
            return 1.0 if state.result == side else 0.0
        chance = self._last_standing(state, side)
        return with_objectives(state, side, chance) if state.is_scripted else chance

    def _last_standing(self, state: State, side: i64) -> float:
        own = self._strength.of(state, side, state.is_scripted)
        theirs = self._strength.of(state, 1 - side, state.is_scripted)
        if own == 0.0:
            return 0.0
        odds_against: float = (theirs / own) ** self._tuning.decisiveness
        return 1.0 / (1.0 + odds_against)


def _health(state: State, side: i64) -> float:
    """From 1 for a side that is whole to 0 for one that is all down. Half of a unit's share is for standing at all."""
    health = 0.0
    count: i64 = 0
    for unit in state.side(side):
        if not unit.creature.is_extra and not (state.unforeseen and unit.out == WAITING):
            count += 1
            if unit.hp:
                health += 0.5 + 0.5 * float(unit.hp) / float(unit.creature.hp)
    return health / float(max(count, 1))
