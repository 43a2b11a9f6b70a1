"""Named spots and range bands as a graph, and that graph packed into a board.

Besides the spots that the GM names, each has two to step off to, and spots that are more than Near apart have
waypoints between them. All have names that make sense with no map.
"""

from dataclasses import dataclass
from itertools import combinations

import networkx as nx

from encounters.core.board.board import Spots
from encounters.core.board.graph import pack_edges
from encounters.core.board.places import CLOSE, DISTANT, FAR, NEAR, pack
from encounters.core.board.terrain import WALK

BANDS = {"close": CLOSE, "near": NEAR, "far": FAR, "distant": DISTANT}
MAX_SPOTS = 200
MAX_WAYPOINTS = 600
BACK_FROM = "back from "
BESIDE = "off to one side of "
"""With a named spot, the two places to step off to from it."""


@dataclass(frozen=True)
class _Spot:
    name: str
    anchors: tuple[tuple[str, int], ...]
    """The named spots that it hangs from, with its distance to each."""


def pack_spots(names: list[str], distances: dict[frozenset[str], int]) -> Spots:
    """`distances` is in feet, and a pair left out is Near. Raises ValueError if too many pairs are far apart."""

    def apart(first: str, second: str) -> int:
        return 0 if first == second else distances.get(frozenset((first, second)), NEAR)

    waypoints = [
        spot for first, second in combinations(names, 2) for spot in _waypoints(first, second, apart(first, second))
    ]
    if len(waypoints) > MAX_WAYPOINTS:
        raise ValueError("too many pairs of spots are more than near apart. Use a map for a fight this spread out")
    rear = [_Spot(BACK_FROM + name, ((name, NEAR),)) for name in names]
    beside = [_Spot(BESIDE + name, ((name, 0),)) for name in names]
    spots = [*(_Spot(name, ((name, 0),)) for name in names), *waypoints, *beside, *rear]

    count = len(spots)
    feet = [CLOSE] * (count * count)
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(count))
    for (one, first), (two, second) in combinations(enumerate(spots), 2):
        if len(first.anchors) == 2 and [name for name, _ in first.anchors] == [name for name, _ in second.anchors]:
            gap = abs(first.anchors[0][1] - second.anchors[0][1])
        else:
            gap = min(out + apart(a, b) + back for a, out in first.anchors for b, back in second.anchors)
        if two >= len(names):
            gap = max(gap, NEAR)
        feet[one * count + two] = feet[two * count + one] = gap
        if gap <= NEAR:
            # A creature need only get Close to those at the other spot.
            graph.add_edge(one, two, mode=WALK, feet=max(gap - CLOSE, CLOSE))
    places = [pack(node, 0, 0, 0) for node in range(count)]
    return Spots([spot.name for spot in spots], feet, places, pack_edges(graph, count), places[count - len(rear) :])


def _waypoints(first: str, second: str, feet: int) -> list[_Spot]:
    def name(gone: int) -> str:
        if 2 * gone == feet:
            return f"between {first} and {second}"
        return f"near {first}, toward {second}" if 2 * gone < feet else f"near {second}, toward {first}"

    return [_Spot(name(gone), ((first, gone), (second, feet - gone))) for gone in range(NEAR, feet, NEAR)]
