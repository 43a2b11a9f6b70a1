"""What each side has left to fight with."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.state import State
from policies.appraisal import Appraisal
from policies.weights import WASTED_DAMAGE


@final
class Strength:
    def __init__(self, appraisals: vec[Appraisal]) -> None:
        self._threats: Final = vec[float]([0.0] * len(appraisals))
        self._lives: Final = vec[float]([0.0] * len(appraisals))
        self._appraisals: Final = appraisals

    def of(self, state: State, side: i64, with_reserves: bool = False) -> float:
        """The damage that a side deals before it is wiped out, by an enemy who kills in the best order at unit pace.

        Each unit deals damage for as long as it lasts, and for as long as those killed before it do.
        """
        threats, lives = self._threats, self._lives
        count: i64 = 0
        strength = 0.0
        for unit in state.side(side):
            if (not unit.out or (with_reserves and state.is_coming(unit))) and not state.broken[unit.group]:
                own = self._appraisals[unit.index]
                threat, life = own.threat, (float(unit.hp) + WASTED_DAMAGE) / own.softness
                strength += threat * life
                for earlier in range(count):
                    strength += min(threat * lives[earlier], threats[earlier] * life)
                threats[count], lives[count] = threat, life
                count += 1
        return strength
