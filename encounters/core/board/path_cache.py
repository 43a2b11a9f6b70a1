"""The detours found so far, kept for as long as the enemies in the way stay where they are."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from encounters.core.board.places import NODE_BITS, OUT_OF_REACH
from encounters.core.creature import Unit
from encounters.core.state import State

_SLOTS: Final = 256


@final
@mypyc_attr(acyclic=True)
class Way:
    def __init__(self, feet: i64, edges: vec[i64]) -> None:
        self.feet = feet
        self.edges: Final = edges


NO_WAY: Final = Way(OUT_OF_REACH, vec[i64]())


def bars(enemy: Unit, walker: Unit) -> bool:
    return enemy.creature.bulk > walker.creature.slips_past


@final
class Ways:
    """One MovementGraph's. A new way takes the slot of any older one."""

    def __init__(self) -> None:
        self.crowd: i64 = 1
        """A number for how the enemies stand, which changes when they do."""
        self._stances = vec[i64]()
        self._keys: Final = vec[i64]([0] * (2 * _SLOTS))
        self._ways: Final = vec[Way]([NO_WAY] * _SLOTS)

    def look(self, state: State, walker: Unit) -> None:
        enemies = state.enemies(walker)
        if len(enemies) != len(self._stances):
            self._stances = vec[i64]([-2] * len(enemies))
        for slot in range(len(enemies)):
            enemy = enemies[slot]
            stance = enemy.at << 5 | enemy.width << 2 | i64(bars(enemy, walker)) << 1 | i64(enemy.reactions != 0)
            if enemy.out:
                stance = -1
            if stance != self._stances[slot]:
                self._stances[slot] = stance
                self.crowd += 1

    def get(self, crowd: i64, trip: i64, goal: i64) -> Way | None:
        slot = _slot(trip, goal)
        if self._keys[2 * slot] == crowd and self._keys[2 * slot + 1] == trip << NODE_BITS | goal:
            return self._ways[slot]
        return None

    def put(self, crowd: i64, trip: i64, goal: i64, way: Way) -> None:
        slot = _slot(trip, goal)
        self._keys[2 * slot] = crowd
        self._keys[2 * slot + 1] = trip << NODE_BITS | goal
        self._ways[slot] = way


def _slot(trip: i64, goal: i64) -> i64:
    return (trip * 37 + (trip >> NODE_BITS) * 11 + goal) & _SLOTS - 1
