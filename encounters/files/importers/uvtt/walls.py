"""A Drawing's walls, objects and portals as segments, and which of them lie between the points of a fine lattice."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from encounters.files.importers.uvtt.drawing import Drawing, Point

# A Drawing's walls, objects and portals as segments on the map: shifted, clipped, and with their cracks closed.

Segments = NDArray[np.float64]
"""By segment, end and axis."""
Shapes = NDArray[Any]

MAX_LENGTH = 100_000
CRACK = 0.35
"""A wall that ends this near another is meant to meet it."""

_MARGIN = 1
_TOUCHING = 0.06
_PARALLEL = 0.2
"""The sine of an angle."""
_MOST_NEIGHBOURS = 400_000
_BATCH = 64


class TangleError(ValueError):
    """The map would take too long to trace."""


@dataclass(frozen=True)
class Lines:
    walls: Segments
    objects: Segments
    portals: Segments
    """The open ones come first."""
    open_portals: int
    solids: Shapes
    """The objects that have a closed outline."""


def shifted(drawing: Drawing, points: tuple[Point, ...]) -> NDArray[np.float64]:
    origin = drawing.resolution.map_origin
    return np.array([(point.x - origin.x, point.y - origin.y) for point in points]).reshape(-1, 2).round(6)


def lines_of(drawing: Drawing) -> Lines:
    size = drawing.size
    strokes = [shifted(drawing, line) for line in drawing.line_of_sight if len(line) > 1]
    outlines = [shifted(drawing, line) for line in drawing.objects_line_of_sight if len(line) > 1]
    kinds = [
        _clipped([shifted(drawing, one.bounds) for one in drawing.portals if one.closed == is_shut], size)
        for is_shut in (False, True)
    ]
    walls, objects, portals = _clipped(strokes, size), _clipped(outlines, size), np.concatenate(kinds)
    if _lengths(np.concatenate([walls, objects, portals])).sum() > MAX_LENGTH:
        raise TangleError(f"its walls are longer in all than the limit of {MAX_LENGTH:,} squares")
    walls, cuts = _with_doorways(walls, portals)
    ends = np.concatenate([cuts, portals.reshape(-1, 2), *(stroke[[0, -1]] for stroke in strokes)])
    walls = np.concatenate([walls, _welds(np.unique(ends, axis=0), walls, portals)])
    rings = [line for line in outlines if len(line) > 3 and np.hypot(*(line[0] - line[-1])) < CRACK]
    objects = np.concatenate([objects, _clipped([ring[[-1, 0]] for ring in rings], size)])
    return Lines(walls, objects, portals, len(kinds[0]), np.array([shapely.Polygon(ring) for ring in rings], object))


def shapes(segments: Segments) -> Shapes:
    return np.asarray(shapely.linestrings(segments), object)


def _lengths(segments: Segments) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1))


def _segments(lines: Shapes) -> Segments:
    """Of shapes that are each a straight line, several, or nothing."""
    parts = shapely.get_parts(lines)
    parts = parts[shapely.length(parts) > 0]
    return np.stack([shapely.get_coordinates(shapely.get_point(parts, end)) for end in (0, -1)], axis=1)


def _clipped(strokes: list[NDArray[np.float64]], size: tuple[int, int]) -> Segments:
    """A crop keeps the walls of the whole level."""
    segments = np.concatenate([np.empty((0, 2, 2)), *(np.stack([line[:-1], line[1:]], axis=1) for line in strokes)])
    lines = shapes(segments[_lengths(segments) > 0])
    return _segments(shapely.clip_by_rect(lines, -_MARGIN, -_MARGIN, size[0] + _MARGIN, size[1] + _MARGIN))


def _near(these: Shapes, those: Shapes, distance: float) -> NDArray[np.intp]:
    """A row of indexes into each."""
    tree, found, total = shapely.STRtree(those), [np.empty((2, 0), np.intp)], 0
    for start in range(0, len(these), _BATCH):
        pairs = tree.query(these[start : start + _BATCH], "dwithin", distance)
        found.append(pairs + np.array([[start], [0]]))
        total += pairs.shape[1]
        if total > _MOST_NEIGHBOURS:
            raise TangleError("too many of its walls lie on top of each other")
    return np.concatenate(found, axis=1)


def _with_doorways(walls: Segments, portals: Segments) -> tuple[Segments, NDArray[np.float64]]:
    """Cuts away any wall that runs along under a portal. Also gives the ends of what is left of those."""
    lines, doors = shapes(walls), shapes(portals)
    door, wall = _near(doors, lines, _TOUCHING)
    one, other = portals[door, 1] - portals[door, 0], walls[wall, 1] - walls[wall, 0]
    sines = abs(one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) / _lengths(portals[door]) / _lengths(walls[wall])
    door, wall = door[sines < _PARALLEL], wall[sines < _PARALLEL]
    if len(door) > _MOST_NEIGHBOURS // 20:
        raise TangleError("too many of its portals lie on top of each other")
    for index, doorway in zip(wall, shapely.buffer(doors[door], _TOUCHING, cap_style="flat"), strict=True):
        lines[index] = lines[index].difference(doorway)
    return _segments(lines), _segments(lines[np.unique(wall)]).reshape(-1, 2)


def _welds(ends: NDArray[np.float64], walls: Segments, portals: Segments) -> Segments:
    """From each end to all that it nearly meets, but never across a narrow portal."""
    points, lines = np.asarray(shapely.points(ends), object), shapes(np.concatenate([walls, portals]))
    end, line = _near(points, lines, CRACK)
    welds = _segments(shapely.shortest_line(points[end], lines[line]))
    middles = np.asarray(shapely.points(portals.mean(axis=1)), object)
    return np.delete(welds, _near(middles, shapes(welds), _TOUCHING)[1], axis=0)


# A fine lattice of points over the map, and what lies across each step from one point to the next.
# Every point is nudged off the round numbers, so that a wall passes to one side of it, never through it. A path along
# open steps is therefore a true path on the drawing, and nothing that is built from such paths can leak.

Numbers = NDArray[np.int64]

FINE = 5
"""Points along a square's side. The middle one is its centre."""
MIDDLE = FINE // 2
NUDGE = (0.000_713_7, 0.000_291_3)

# What lies across a step. Portals are numbered from 1, and the higher number stops more.
OPEN = 0
OBJECT = 1 << 20
WALLED = OBJECT + 1


@dataclass(frozen=True)
class Pieces:
    """The parts into which walls and portals cut the squares, leaving out strips too thin to walk along."""

    square: list[int]
    central: list[int]
    """By square, the piece that has its centre."""
    joins: dict[int, dict[int, int]]
    """By piece, those that it touches, and OPEN or the portal between."""
    rooms: list[int]
    """By piece, a number shared by all that can be reached from it."""
    at_edge: set[int]
    """The pieces from which one can step off the map, with nothing in the way."""


class Lattice:
    def __init__(self, lines: Lines, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.west = np.zeros((rows * FINE, columns * FINE + 1), np.int64)
        """By row and column, the step that reaches a point from the west. The first and last leave the map."""
        self.north = np.zeros((rows * FINE + 1, columns * FINE), np.int64)
        for segments, marks in (
            (lines.portals, np.arange(1, len(lines.portals) + 1)),
            (lines.objects, np.full(len(lines.objects), OBJECT)),
            (lines.walls, np.full(len(lines.walls), WALLED)),
        ):
            on_lattice = (segments - NUDGE) * FINE - 0.5
            _mark(self.west, on_lattice, marks)
            _mark(self.north.T, on_lattice[:, :, ::-1], marks)

    def between_centres(self) -> dict[tuple[int, int], int]:
        """What most bars the straight line from each square to the next one east, and south."""
        squares = np.arange(self.columns * self.rows).reshape(self.rows, self.columns)
        links: dict[tuple[int, int], int] = {}
        for steps, at in ((self.west, squares), (self.north.T, squares.T)):
            worst = steps[MIDDLE::FINE, MIDDLE + 1 : -MIDDLE - 1].reshape(len(at), at.shape[1] - 1, FINE).max(axis=2)
            pairs = zip(at[:, :-1].ravel().tolist(), at[:, 1:].ravel().tolist(), strict=True)
            links.update(zip(pairs, worst.ravel().tolist(), strict=True))
        return links

    def ways_off(self) -> list[tuple[int, int]]:
        """Each square on the edge, with what most bars the line from its centre off the map. A corner has two."""
        squares = np.arange(self.columns * self.rows).reshape(self.rows, self.columns)
        found: list[tuple[int, int]] = []
        for steps, at in ((self.west, squares), (self.north.T, squares.T)):
            for side, span in ((0, slice(MIDDLE + 1)), (-1, slice(-MIDDLE - 1, None))):
                found += zip(at[:, side].tolist(), steps[MIDDLE::FINE, span].max(axis=1).tolist(), strict=True)
        return found

    def pieces(self) -> Pieces:
        west, north = self.west, self.north
        ys, xs = np.indices((self.rows * FINE, self.columns * FINE))
        point, square = ys * self.columns * FINE + xs, ys // FINE * self.columns + xs // FINE
        is_clear = np.maximum.reduce([west[:, :-1], west[:, 1:], north[:-1], north[1:]]) < OBJECT
        is_clear |= (abs(ys % FINE - MIDDLE) <= 1) & (abs(xs % FINE - MIDDLE) <= 1)
        start = np.concatenate([point[:, :-1].ravel(), point[:-1].ravel()])
        end = np.concatenate([point[:, 1:].ravel(), point[1:].ravel()])
        marks = np.concatenate([west[:, 1:-1].ravel(), north[1:-1].ravel()])
        usable = (marks < OBJECT) & is_clear.flat[start] & is_clear.flat[end]
        start, end, marks = start[usable], end[usable], marks[usable]
        inner = (marks == OPEN) & (square.flat[start] == square.flat[end])
        piece = components(point.size, start[inner], end[inner])
        homes = np.zeros(piece.max() + 1, np.int64)
        homes[piece] = square.ravel()
        ones, others, marks = piece[start[~inner]], piece[end[~inner]], marks[~inner]
        joins: dict[int, dict[int, int]] = {}
        for mark, one, other in sorted(set(zip(marks.tolist(), ones.tolist(), others.tolist(), strict=True))):
            if one != other:
                joins.setdefault(one, {}).setdefault(other, mark)
                joins.setdefault(other, {}).setdefault(one, mark)
        rim = np.concatenate([point[:, 0], point[:, -1], point[0], point[-1]])
        is_open = np.concatenate([west[:, 0], west[:, -1], north[0], north[-1]]) == OPEN
        return Pieces(
            homes.tolist(),
            piece[point[MIDDLE::FINE, MIDDLE::FINE].ravel()].tolist(),
            joins,
            components(len(homes), ones, others).tolist(),
            set(piece[rim[is_open]].tolist()),
        )


def components(count: int, ones: Numbers, others: Numbers) -> Numbers:
    """By node, a number shared by all that the pairs join it to."""
    graph = coo_array((np.ones(len(ones), bool), (ones, others)), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def _mark(steps: Numbers, segments: Segments, marks: Numbers) -> None:
    """Marks the steps along each row of the lattice that the segments cross."""
    rows, columns = steps.shape
    ys = segments[:, :, 1]
    first, stop = (np.ceil(end).clip(0, rows).astype(np.int64) for end in (ys.min(axis=1), ys.max(axis=1)))
    counts = stop - first
    which = np.repeat(np.arange(len(segments)), counts)
    row = first[which] + np.arange(len(which)) - np.repeat(counts.cumsum() - counts, counts)
    (x0, y0), (x1, y1) = segments[which].transpose(1, 2, 0)
    column = np.ceil(x0 + (row - y0) * (x1 - x0) / (y1 - y0)).astype(np.int64)
    inside = (column >= 0) & (column < columns)
    np.maximum.at(steps, (row[inside], column[inside]), marks[which[inside]])
