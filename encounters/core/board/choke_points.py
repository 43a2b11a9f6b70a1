"""Choke points: a few squares in a row that part the ground around them, such as a door, a corridor or a bridge."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import networkx as nx

from encounters.core.board.board import Board
from encounters.core.board.places import SQUARE, node_of
from encounters.core.board.terrain import WALK, gap_danger

_WIDEST = 3
_SURROUNDS = 4 * SQUARE
"""A way round that stays this near makes it no choke point."""
_NOOK = 3
"""A side must have more squares than this."""


@dataclass(frozen=True)
class Choke:
    nodes: tuple[int, ...]
    sides: tuple[int, int]
    """A node just outside it, each way."""


class Chokes:
    """Each square is looked at once, when first asked about, so a large map costs no more than a small one."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._steps: dict[int, frozenset[int]] = {}
        self._found: dict[int, tuple[Choke, ...]] = {}

    def starting_at(self, node: int) -> tuple[Choke, ...]:
        """Those whose north or west end is this node."""
        if node not in self._found:
            self._found[node] = tuple(choke for choke in self._narrows(node) if self._parts(choke))
        return self._found[node]

    def _walks(self, node: int) -> frozenset[int]:
        if node not in self._steps:
            board, edges = self._board, self._board.edges
            self._steps[node] = frozenset(
                edges.to[edge]
                for edge in range(edges.first[node], edges.first[node + 1])
                if edges.mode[edge] == WALK and not gap_danger(board.terrain[edges.to[edge]])
            )
        return self._steps[node]

    def _narrows(self, start: int) -> Iterator[Choke]:
        """Rows that one can walk straight through, with something in the way at both ends."""
        if gap_danger(self._board.terrain[start]):
            return
        for along, through in ((1, self._board.columns), (self._board.columns, 1)):
            if self._is_open(start, -along, through):
                continue
            node, nodes = start, [start]
            while len(nodes) <= _WIDEST and {node - through, node + through} <= self._walks(node):
                if not self._is_open(node, along, through):
                    yield Choke(tuple(nodes), (start - through, start + through))
                if node + along not in self._walks(node):
                    break
                node += along
                nodes.append(node)

    def _is_open(self, node: int, along: int, through: int) -> bool:
        return {node + along - through, node + along, node + along + through} <= self._walks(node)

    def _parts(self, choke: Choke) -> bool:
        board = self._board
        middle = board.places[choke.nodes[len(choke.nodes) // 2]]
        near = {node_of(place) for place in board.around(middle, 1, 1, _SURROUNDS)} - set(choke.nodes)
        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from(near)
        firm = (node for node in near if not gap_danger(board.terrain[node]))
        graph.add_edges_from((node, other) for node in firm for other in self._walks(node) & near if node < other)
        one, other = (nx.node_connected_component(graph, side) for side in choke.sides)
        return one.isdisjoint(other) and min(len(one), len(other)) > _NOOK


@lru_cache(maxsize=4)
def chokes_of(board: Board) -> Chokes:
    return Chokes(board)
