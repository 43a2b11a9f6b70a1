"""How good a position is for one side."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.state import DRAW, UNDECIDED, State
from planner.search.tuning import Tuning
from policies.appraisal import Appraisal


@final
class Evaluation:
    def __init__(self, appraisals: vec[Appraisal], tuning: Tuning) -> None:
        self._tuning = tuning
        self._appraisals = appraisals

    def score(self, state: State, side: i64, rounds: i64) -> float:
        """`rounds` is how long it took to get here."""
        worth = self.win_chance(state, side) if state.result != DRAW else self._tuning.draw
        worth *= 1.0 - self._tuning.round_cost * float(rounds)
        return (
            worth - self._tuning.harm_dealt * _health(state, 1 - side) + self._tuning.harm_taken * _health(state, side)
        )

    def win_chance(self, state: State, side: i64) -> float:
        if state.result != UNDECIDED:
            return 1.0 if state.result == side else 0.0
        own, theirs = self._strength(state, side), self._strength(state, 1 - side)
        if own == 0.0:
            return 0.0
        odds_against: float = (theirs / own) ** self._tuning.decisiveness
        return 1.0 / (1.0 + odds_against)

    def _strength(self, state: State, side: i64) -> float:
        """Lanchester's square law: how fast a side deals damage, times how much it can take."""
        threat = 0.0
        hp: i64 = 0
        for unit in state.side(side):
            if not unit.out and not state.broken[unit.group]:
                threat += self._appraisals[unit.index].threat
                hp += unit.hp
        return threat * float(hp)


def _health(state: State, side: i64) -> float:
    """From 1 for a side that is whole to 0 for one that is all down. Half of a unit's share is for standing at all."""
    health = 0.0
    count: i64 = 0
    for unit in state.side(side):
        if not unit.creature.is_extra:
            count += 1
            if unit.hp:
                health += 0.5 + 0.5 * float(unit.hp) / float(unit.creature.hp)
    return health / float(max(count, 1))
