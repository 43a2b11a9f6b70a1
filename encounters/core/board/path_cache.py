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
class Detour:
    def __init__(self, feet: i64, edges: vec[i64]) -> None:
        self.feet = feet
        self.edges: Final = edges


NO_DETOUR: Final = Detour(OUT_OF_REACH, vec[i64]())


def is_in_the_way(enemy: Unit, walker: Unit) -> bool:
    return enemy.creature.bulk > walker.creature.slips_past


@final
class DetourCache:
    """One MovementGraph's detours. A new one overwrites any older one in its slot."""

    def __init__(self) -> None:
        self.enemy_layout: i64 = 1
        """A number for how the enemies stand, which changes when they do."""
        self._stances = vec[i64]()
        self._keys: Final = vec[i64]([0] * (2 * _SLOTS))
        self._detours: Final = vec[Detour]([NO_DETOUR] * _SLOTS)

    def look(self, state: State, walker: Unit) -> None:
        enemies = state.enemies(walker)
        if len(enemies) != len(self._stances):
            self._stances = vec[i64]([-2] * len(enemies))
        for slot in range(len(enemies)):
            enemy = enemies[slot]
            stance = (
                enemy.at << 5 | enemy.width << 2 | i64(is_in_the_way(enemy, walker)) << 1 | i64(enemy.reactions != 0)
            )
            if enemy.out:
                stance = -1
            if stance != self._stances[slot]:
                self._stances[slot] = stance
                self.enemy_layout += 1

    def get(self, enemy_layout: i64, trip: i64, goal: i64) -> Detour | None:
        slot = _slot(trip, goal)
        if self._keys[2 * slot] == enemy_layout and self._keys[2 * slot + 1] == trip << NODE_BITS | goal:
            return self._detours[slot]
        return None

    def put(self, enemy_layout: i64, trip: i64, goal: i64, detour: Detour) -> None:
        slot = _slot(trip, goal)
        self._keys[2 * slot] = enemy_layout
        self._keys[2 * slot + 1] = trip << NODE_BITS | goal
        self._detours[slot] = detour


def _slot(trip: i64, goal: i64) -> i64:
    return (trip * 37 + (trip >> NODE_BITS) * 11 + goal) & _SLOTS - 1
