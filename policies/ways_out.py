"""How far it is from everywhere to an exit, going round the enemy."""

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.gait import Gait
from encounters.core.heap import Heap
from encounters.core.places import NODE_BITS, OUT_OF_REACH, node_of
from encounters.core.routes import Routes
from encounters.core.state import State
from encounters.core.unit import Unit
from encounters.core.ways import bars


def ways_out(routes: Routes) -> vec[i64]:
    """For each node, the half feet to the nearest exit, or OUT_OF_REACH. The unit must be able to move."""
    state, unit, gait = routes.state, routes.unit, routes.gait()
    barred = _barred(state, unit, gait, routes.flies())
    left = vec[i64]([OUT_OF_REACH] * len(barred))
    heap = Heap()
    for place in state.board.exits:
        if gait.stands[node_of(place)] and not barred[node_of(place)]:
            left[node_of(place)] = 0
            heap.push(node_of(place))
    while heap.size:
        entry = heap.pop()
        node, here = node_of(entry), entry >> NODE_BITS
        if here == left[node]:
            for slot in range(i64(gait.first_in[node]), i64(gait.first_in[node + 1])):
                edge = i64(gait.edges_in[slot])
                start, there = i64(gait.start[edge]), here + i64(gait.cost[edge])
                if there < left[start] and not barred[start]:
                    left[start] = there
                    heap.push(there << NODE_BITS | start)
    return left


def _barred(state: State, unit: Unit, gait: Gait, flies: bool) -> vec[bool]:
    board = state.board
    barred = vec[bool]([False] * len(board.places))
    if not flies and not board.shares_places:
        for enemy in state.enemies(unit):
            if not enemy.out and bars(enemy, unit):
                for place in board.around(enemy.at, enemy.width, gait.width, 0):
                    if board.overlap(place, unit.width, enemy.at, enemy.width):
                        barred[node_of(place)] = True
    return barred
