"""Paths on foot among other creatures.

Most walks follow the empty board's cheapest path, which is cached. When an enemy or a danger lies on that path, an A*
search runs back from the destination, with the empty board's costs as its estimate.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.board import HALF_FEET
from encounters.core.gait import Gait, Tree, cost_limit, whole_feet
from encounters.core.heap import Heap
from encounters.core.places import CLOSE, NODE_BITS, OUT_OF_REACH, node_of
from encounters.core.state import State
from encounters.core.unit import Unit

_MENACE_FEET: Final = 30
"""How far a walker goes out of its way to avoid an opportunity attack."""
_NO_NODE: Final = -1
_TIE_BITS: Final = 20


@final
class Footwork:
    def __init__(self, state: State) -> None:
        nodes = len(state.board.places)
        self._state = state
        self._unit: Unit = state.units[0]
        self._origin: i64 = 0
        self._feet: i64 = 0
        self._wary = False
        self._gait: Gait | None = None
        self._direct = Tree(0)
        self._menaced = vec[i64]([0] * nodes)
        self._opening: i64 = 0
        self._menace_marked = False

        # The last way found: where to, at what cost, and if it is a detour, each node's edge onward.
        self._goal: i64 = _NO_NODE
        self._goal_feet: i64 = 0
        self._is_detour = False
        self._onward = vec[i64]([0] * nodes)
        self._weight = vec[i64]([0] * nodes)
        self._spent = vec[i64]([0] * nodes)
        self._seen = vec[i64]([0] * nodes)
        self._search: i64 = 0
        self._heap = Heap()

    @property
    def gait(self) -> Gait:
        assert self._gait is not None
        return self._gait

    def open(self, state: State, unit: Unit, origin: i64, gait: Gait, feet: i64, wary: bool) -> None:
        if origin != self._origin or gait is not self._gait or feet > self._direct.horizon:
            self._direct = gait.tree(origin, feet)
        self._state = state
        self._unit = unit
        self._origin = origin
        self._gait = gait
        self._feet = feet
        self._wary = wary and not state.board.shares_places
        self._menace_marked = False
        self._goal = _NO_NODE

    def least_cost(self, node: i64) -> i64:
        feet = i64(self._direct.feet[node])
        if feet > self._feet:
            return OUT_OF_REACH
        return feet

    def cost(self, node: i64) -> i64:
        """By the direct way if it is clear; else by the safest way that fits the move; else by the shortest."""
        if node == self._goal:
            return self._goal_feet
        feet = self.least_cost(node)
        if feet == OUT_OF_REACH:
            return feet
        gait = self.gait
        self._is_detour = not self._is_clear(gait, node)
        if self._is_detour:
            careful = self._wary or not gait.is_safe
            feet = self._detour(gait, node, careful)
            if careful and feet == OUT_OF_REACH:
                feet = self._detour(gait, node, False)
        self._goal, self._goal_feet = node, feet
        return feet

    def edges(self, node: i64) -> vec[i64]:
        """The Gait's edges along the way to a node within reach."""
        self.cost(node)
        if not self._is_detour:
            return self.gait.edges_to(self._direct, node)
        edges = vec[i64](capacity=16)
        at = self._origin
        while at != node:
            edges = append(edges, self._onward[at])
            at = i64(self.gait.to[self._onward[at]])
        return edges

    def _detour(self, gait: Gait, goal: i64, careful: bool) -> i64:
        """Of equally promising nodes, the one nearest the origin goes first, so a plain sidestep is found at once."""
        if self._blocks(goal):
            return OUT_OF_REACH
        heap, weight, spent, ahead = self._heap, self._weight, self._spent, self._direct.half_feet
        limit = cost_limit(self._feet)
        self._search += 1
        self._seen[goal] = self._search
        weight[goal] = spent[goal] = heap.size = 0
        heap.push(goal)
        while heap.size:
            node = node_of(heap.pop())
            if node == self._origin:
                return whole_feet(spent[node])
            here = weight[node]
            if careful and node != goal and self._is_menaced(node):
                here += _MENACE_FEET * HALF_FEET
            for slot in range(i64(gait.first_in[node]), i64(gait.first_in[node + 1])):
                edge = i64(gait.edges_in[slot])
                before, step = i64(gait.start[edge]), i64(gait.cost[edge])
                rest = i64(ahead[before])
                if spent[node] + step + rest >= limit:
                    continue
                there = here + step
                if careful:
                    there += i64(gait.danger[edge]) * HALF_FEET
                if (self._seen[before] == self._search and there >= weight[before]) or self._blocks(before):
                    continue
                self._seen[before] = self._search
                weight[before], spent[before], self._onward[before] = there, spent[node] + step, edge
                heap.push((((there + rest) << _TIE_BITS) + 2 * rest + i64(gait.bend[edge])) << NODE_BITS | before)
        return OUT_OF_REACH

    def _blocks(self, node: i64) -> bool:
        if self._unit.width == 1:
            return self._enemy_blocks(node)
        for down in range(self._unit.width):
            for across in range(self._unit.width):
                if self._enemy_blocks(node + down * self._state.board.columns + across):
                    return True
        return False

    def _is_menaced(self, node: i64) -> bool:
        if not self._wary:
            return False
        if not self._menace_marked:
            self._mark_menace()
        return self._menaced[node] == self._opening

    def _enemy_blocks(self, node: i64) -> bool:
        index = self._state.standing_on(node)
        if index < 0:
            return False
        other = self._state.units[index]
        return other.side != self._unit.side and other.creature.bulk > self._unit.creature.slips_past

    def _is_clear(self, gait: Gait, node: i64) -> bool:
        while node != self._origin:
            edge = i64(self._direct.last_edge[node])
            if gait.danger[edge] != 0 or self._blocks(node):
                return False
            node = i64(gait.start[edge])
            if node != self._origin and self._is_menaced(node):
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
