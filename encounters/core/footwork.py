"""Paths on foot among other creatures.

Most walks follow the empty board's cheapest path, which is cached. Only when an enemy or a danger lies on that path
is the board searched again.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.gait import Gait, Obstacles, Tree
from encounters.core.places import CLOSE, NOWHERE, OUT_OF_REACH, node_of
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from encounters.core.unit import Unit

_MENACE_FEET: Final = 30
"""How far a walker goes out of its way to avoid an opportunity attack."""


@final
class Footwork(Obstacles):
    def __init__(self, state: State) -> None:
        super().__init__()
        nodes = len(state.board.places)
        self._state = state
        self._unit: Unit = state.units[0]
        self._origin: i64 = 0
        self._feet: i64 = 0
        self._wary = False
        self._gait: Gait | None = None
        self._direct = Tree(0)
        self._careful = Tree(nodes)
        self._shortest = Tree(nodes)
        self._menaced = vec[i64]([0] * nodes)
        self._opening: i64 = 0
        self._menace_marked = False
        self._enemies_then = vec[i64]([NOWHERE] * len(state.units))
        """How the enemies stood when the board was last searched."""

    @property
    def gait(self) -> Gait:
        assert self._gait is not None
        return self._gait

    def open(self, state: State, unit: Unit, origin: i64, gait: Gait, feet: i64, wary: bool) -> None:
        wary = wary and not state.board.shares_places
        is_same = unit.index == self._unit.index and origin == self._origin and gait is self._gait
        is_same = is_same and feet == self._feet and wary == self._wary
        self._state = state
        self._unit = unit
        if is_same and (self._careful.horizon >= 0 or self._shortest.horizon >= 0) and not self._note_enemies():
            return
        self._origin = origin
        self._gait = gait
        self._feet = feet
        self._wary = wary
        self._direct = gait.tree(origin, feet)
        self._careful.horizon = -1
        self._shortest.horizon = -1
        self._menace_marked = False

    def least_cost(self, node: i64) -> i64:
        feet = i64(self._direct.feet[node])
        return feet if feet <= self._feet else OUT_OF_REACH

    def cost(self, node: i64) -> i64:
        if self.least_cost(node) == OUT_OF_REACH:
            return OUT_OF_REACH
        return i64(self._tree_to(node).feet[node])

    def edges(self, node: i64) -> vec[i64]:
        """The Gait's edges along the way to a node within reach."""
        return self.gait.edges_to(self._tree_to(node), node)

    def blocks(self, node: i64) -> bool:
        if self._unit.width == 1:
            return self._enemy_blocks(node)
        for down in range(self._unit.width):
            for across in range(self._unit.width):
                if self._enemy_blocks(node + down * self._state.board.columns + across):
                    return True
        return False

    def menace(self, node: i64) -> i64:
        if not self._wary:
            return 0
        if not self._menace_marked:
            self._mark_menace()
        return _MENACE_FEET if self._menaced[node] == self._opening else 0

    def _enemy_blocks(self, node: i64) -> bool:
        index = self._state.standing_on(node)
        if index == NOBODY:
            return False
        other = self._state.units[index]
        return other.side != self._unit.side and other.creature.bulk > self._unit.creature.slips_past

    def _tree_to(self, node: i64) -> Tree:
        """The direct way if it is clear; else the safest way that fits the move; else the shortest."""
        gait = self.gait
        if self._is_clear(gait, node):
            return self._direct
        if self._wary or not gait.is_safe:
            if self._careful.horizon < 0:
                self.minds_danger = True
                self._note_enemies()
                gait.grow(self._careful, self._origin, self._feet, self)
            if self._careful.feet[node] != OUT_OF_REACH:
                return self._careful
        if self._shortest.horizon < 0:
            self.minds_danger = False
            self._note_enemies()
            gait.grow(self._shortest, self._origin, self._feet, self)
        return self._shortest

    def _note_enemies(self) -> bool:
        """Returns whether any has moved, fallen or reacted since the last note."""
        changed = False
        for enemy in self._state.enemies(self._unit):
            now: i64 = NOWHERE if enemy.out else enemy.at << 1 | i64(enemy.reactions > 0)
            changed = changed or now != self._enemies_then[enemy.index]
            self._enemies_then[enemy.index] = now
        return changed

    def _is_clear(self, gait: Gait, node: i64) -> bool:
        while node != self._origin:
            edge = i64(self._direct.last_edge[node])
            if gait.danger[edge] != 0 or self.blocks(node):
                return False
            node = i64(gait.start[edge])
            if self._wary and node != self._origin and self.menace(node):
                return False
        return True

    def _mark_menace(self) -> None:
        """Mark the reach of enemies that it is not already beside. There is no steering clear of those that it is."""
        self._menace_marked = True
        self._opening += 1
        board, width = self._state.board, self._unit.width
        for enemy in self._state.enemies(self._unit):
            if enemy.reactions and not enemy.out:
                feet = board.distance(board.places[self._origin], width, enemy.at, enemy.width)
                if CLOSE < feet <= self._feet:
                    for place in board.ring(enemy.at, enemy.width, width, CLOSE, False):
                        self._menaced[node_of(place)] = self._opening
