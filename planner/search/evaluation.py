"""How good a position is for one side."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.state import DRAW, UNDECIDED, State
from planner.search.tuning import Tuning
from policies.appraisal import Appraisal

_OVERKILL: Final = 1.5
"""About how much of a killing blow is wasted, which makes a unit last as if it had that much more HP."""


@final
class Evaluation:
    def __init__(self, appraisals: vec[Appraisal], tuning: Tuning) -> None:
        self._tuning = tuning
        self._threats = vec[float]([0.0] * len(appraisals))
        self._lives = vec[float]([0.0] * len(appraisals))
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
        """The damage that a side deals before it is wiped out, by an enemy who kills in the best order at unit pace.

        Each unit deals damage for as long as it lasts, and for as long as those killed before it do.
        """
        threats, lives = self._threats, self._lives
        count: i64 = 0
        strength = 0.0
        for unit in state.side(side):
            if not unit.out and not state.broken[unit.group]:
                own = self._appraisals[unit.index]
                threat, life = own.threat, (float(unit.hp) + _OVERKILL) / own.softness
                strength += threat * life
                for earlier in range(count):
                    strength += min(threat * lives[earlier], threats[earlier] * life)
                threats[count], lives[count] = threat, life
                count += 1
        return strength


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
