"""The points at which an area is worth aiming, besides its target."""

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.board.places import CLOSE, NOWHERE, SQUARE, column, row
from encounters.core.creature import SPHERE, Action, Unit
from encounters.core.state import State


def points_between(state: State, action: Action, target: Unit) -> vec[i64]:
    """Halfway to each of the target's side that one area might also catch, and the middle of them all."""
    points = vec[i64]()
    left = right = column(target.at)
    top = bottom = row(target.at)
    for other in state.side(target.side):
        if not other.out and other is not target and state.distance(target, other) <= 2 * action.extent:
            x, y = column(other.at), row(other.at)
            left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
            points = _with(state, points, (column(target.at) + x) // 2, (row(target.at) + y) // 2)
    return _with(state, points, (left + right) // 2, (top + bottom) // 2) if len(points) > 1 else points


def points_around(state: State, action: Action, target: Unit) -> vec[i64]:
    """Those that put the target at or near the edge of the area, on every side."""
    points = vec[i64]()
    radius = max(action.extent if action.shape == SPHERE else i64(CLOSE), CLOSE) // SQUARE
    for squares in range(max(radius - 1, 1), radius + 1):
        for direction in range(i64(9)):
            east, south = direction % 3 - 1, direction // 3 - 1
            x = column(target.at) + east * squares + i64(east > 0) * (target.width - 1)
            y = row(target.at) + south * squares + i64(south > 0) * (target.width - 1)
            if direction != 4:
                points = _with(state, points, x, y)
    return points


def _with(state: State, points: vec[i64], x: i64, y: i64) -> vec[i64]:
    point = state.board.square_at(x, y)
    return points if point == NOWHERE or point in points else append(points, point)
