"""What a map has besides steps between squares: the hold, the rigging, and gaps to leap or swing across."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

import networkx as nx

from encounters.core.places import NEAR, SQUARE
from encounters.core.terrain import ALOFT, CLIMB, GAPS, HATCH, HOLD, LEAP, RIGGING, SWING, WALK

if TYPE_CHECKING:
    from encounters.maps.graph import Terrain


def add_levels(graph: "nx.Graph[int]", terrain: "Terrain") -> None:
    """Each new node has its `square` and `height`. They are numbered on from the last square."""
    nodes: dict[tuple[int, int], int] = {}

    def add(square: int, height: int, kind: int) -> int:
        nodes[square, height] = node = len(terrain.kinds) + len(nodes)
        graph.add_node(node, terrain=kind, height=height, square=square)
        return node

    holds = {at: add(at, terrain.heights[at] - depth, HOLD) for at, depth in terrain.holds.items() if at in graph}
    for square, node in holds.items():
        if terrain.kinds[square] == HATCH:
            graph.add_edge(square, node, mode=WALK, feet=terrain.holds[square])
    tops: dict[int, int] = {}
    for square, rise in terrain.lofts.items():
        if terrain.kinds[square] == RIGGING:
            below = square
            for feet in range(SQUARE, rise + 1, SQUARE):
                tops[square] = add(square, terrain.heights[square] + feet, ALOFT)
                graph.add_edge(below, tops[square], mode=CLIMB, feet=SQUARE)
                below = tops[square]
        elif square in graph:
            tops[square] = add(square, terrain.heights[square] + rise, ALOFT)
    for floor in (holds, tops):
        for square, node in floor.items():
            for other, corners in _neighbours(terrain, square):
                if other in floor and abs(graph.nodes[node]["height"] - graph.nodes[floor[other]]["height"]) <= SQUARE:
                    if floor is tops or all(corner in floor for corner in corners):
                        graph.add_edge(node, floor[other], mode=WALK, feet=SQUARE)


def add_gaps(graph: "nx.Graph[int]", terrain: "Terrain") -> None:
    """An edge along each row and column from bank to bank, where the gap is no wider than Near."""
    kinds, heights = terrain.kinds, terrain.heights
    barred = terrain.walls | terrain.windows
    for first in [square for square, kind in enumerate(kinds) if kind in GAPS]:
        x, y = first % terrain.columns, first // terrain.columns
        for step, behind, ahead in ((1, x, terrain.columns - 1 - x), (terrain.columns, y, terrain.rows - 1 - y)):
            bank = first - step
            if not behind or kinds[bank] in GAPS or bank not in graph:
                continue
            widths = range(1, min(ahead, NEAR // SQUARE) + 1)
            width = next((width for width in widths if kinds[first + width * step] not in GAPS), 0)
            far = first + width * step
            if not width or far not in graph or abs(heights[bank] - heights[far]) > SQUARE:
                continue
            top = max(heights[bank], heights[far])
            if all(heights[at] <= top and frozenset((at, at + step)) not in barred for at in range(bank, far, step)):
                has_rope = _has_rope(terrain, bank) or _has_rope(terrain, far)
                graph.add_edge(bank, far, mode=SWING if has_rope else LEAP, feet=(width + 1) * SQUARE)


def _has_rope(terrain: "Terrain", bank: int) -> bool:
    around = [bank, *(square for square, _ in _neighbours(terrain, bank))]
    return any(terrain.kinds[square] == RIGGING or square in terrain.lofts for square in around)


def _neighbours(terrain: "Terrain", square: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each with the two squares that a step to it brushes past."""
    columns = terrain.columns
    for east, south in product((-1, 0, 1), repeat=2):
        if (east or south) and 0 <= square % columns + east < columns and 0 <= square // columns + south < terrain.rows:
            yield square + east + south * columns, (square + east, square + south * columns)
