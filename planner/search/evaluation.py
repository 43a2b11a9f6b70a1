"""How good a position is for one side."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.state import DRAW, UNDECIDED, State
from policies.appraisal import Appraisal

_DECISIVENESS: Final = 2.0
"""How sharply the stronger side is taken to win a fight that a rollout left unfinished."""
_DRAW_WORTH: Final = 0.25
_ROUND_COST: Final = 0.01
"""What each round takes off a win, so that foes do not stall."""
_HARM_DEALT: Final = 0.15
_HARM_TAKEN: Final = 0.05
"""Harm counts besides victory, so that a side still fights well when the end is not in doubt."""


@final
class Evaluation:
    def __init__(self, appraisals: vec[Appraisal]) -> None:
        self._appraisals = appraisals

    def score(self, state: State, side: i64, rounds: i64) -> float:
        """`rounds` is how long it took to get here."""
        worth = self.win_chance(state, side) if state.result != DRAW else _DRAW_WORTH
        worth *= 1.0 - _ROUND_COST * float(rounds)
        return worth - _HARM_DEALT * _health(state, 1 - side) + _HARM_TAKEN * _health(state, side)

    def win_chance(self, state: State, side: i64) -> float:
        if state.result != UNDECIDED:
            return 1.0 if state.result == side else 0.0
        own, theirs = self._strength(state, side), self._strength(state, 1 - side)
        if own == 0.0:
            return 0.0
        odds_against: float = (theirs / own) ** _DECISIVENESS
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
