"""A fine lattice of points over the map, and what lies across each step from one point to the next.

Every point is nudged off the round numbers, so that a wall passes to one side of it, never through it. A path along
open steps is therefore a true path on the drawing, and nothing that is built from such paths can leak.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from encounters.files.importers.uvtt.walls import Lines, Segments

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
