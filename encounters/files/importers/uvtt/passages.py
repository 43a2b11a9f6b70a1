"""What lies between each two squares, with a way through wherever the drawing has one.

A square stands for its centre, and is parted from the next by whatever crosses the line between their centres. That
alone seals a doorway or a corridor that misses the centres. There the line bends through the opening, and a square on
the way comes to stand for its piece of the passage.
"""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from encounters.files.importers.uvtt.lattice import OBJECT, OPEN, WALLED, Lattice

_DETOUR = 4
"""A passage is left shut if the board has a way round that is at most this many steps longer."""
_ROUNDS = 4
"""Giving a square to one passage can seal another."""
_PORTAL_COST = 3


class Passages:
    def __init__(self, lattice: Lattice) -> None:
        self.links = lattice.between_centres()
        """By two squares in order, what lies between."""
        self.moved: set[int] = set()
        """The squares that do not stand for their centres."""
        self._columns = lattice.columns
        self._pieces = lattice.pieces()
        self._chosen = list(self._pieces.central)
        self._settled: set[int] = set()
        self._lived_in = self._rooms()
        for _ in range(_ROUNDS):
            if not sum(self._open(way) for way in self._ways()):
                break

    def reaches_edge(self, square: int) -> bool:
        return self._chosen[square] in self._pieces.at_edge

    def _sides(self, square: int) -> Iterator[tuple[int, tuple[int, int]]]:
        for other in {square - self._columns, square - 1, square + 1, square + self._columns}:
            pair = (square, other) if square < other else (other, square)
            if pair in self.links:
                yield other, pair

    def _rooms(self) -> set[int]:
        """All but the hollows inside thick walls, which have no portal and no square that is open all round."""
        pieces = self._pieces
        sides = Counter(square for pair, mark in self.links.items() if mark == OPEN for square in pair)
        roomy = [self._chosen[square] for square, count in sides.items() if count == 4]
        with_portals = [piece for piece, joins in pieces.joins.items() if any(joins.values())]
        return {pieces.rooms[piece] for piece in roomy + with_portals}

    def _ways(self) -> list[list[int]]:
        """Chains of pieces from one square's own piece to another's nearby, shortest first."""
        pieces = self._pieces
        starts = {piece for piece in self._chosen if pieces.rooms[piece] in self._lived_in}
        back: dict[int, list[int]] = {piece: [] for piece in starts}
        queue = [(0, piece, piece) for piece in sorted(starts)]
        done: set[int] = set()
        while queue:
            cost, piece, before = heappop(queue)
            if piece not in done:
                done.add(piece)
                back[piece] = [piece, *back[before]]
                for other, mark in pieces.joins.get(piece, {}).items():
                    if other not in done and other not in starts:
                        heappush(queue, (cost + (_PORTAL_COST if mark else 1), other, piece))
        ways = [
            back[piece][::-1] + back[other]
            for piece in back
            for other, mark in pieces.joins.get(piece, {}).items()
            if piece < other
            and back[piece][-1] != back[other][-1]
            and (piece not in starts or other not in starts or self._link(piece, other) != mark)
        ]
        return sorted(ways, key=lambda way: (len({pieces.square[piece] for piece in way}), self._harm(way), way))

    def _link(self, piece: int, other: int) -> int:
        one, two = sorted((self._pieces.square[piece], self._pieces.square[other]))
        return self.links[one, two]

    def _harm(self, way: list[int]) -> int:
        """A square that is open on more sides is more likely to have a way round it."""
        squares = {self._pieces.square[piece] for piece in way[1:-1]}
        marks = [self.links[pair] for square in squares for _, pair in self._sides(square)]
        return sum(_PORTAL_COST if OPEN < mark < OBJECT else mark != OPEN for mark in marks)

    def _open(self, way: list[int]) -> bool:
        """Whether the board needed this passage, and now has it."""
        pieces, chosen = self._pieces, self._chosen
        first, last = pieces.square[way[0]], pieces.square[way[-1]]
        if (chosen[first], chosen[last]) != (way[0], way[-1]):
            return False
        marks = [pieces.joins[piece][other] for piece, other in pairwise(way)]
        stops = self._stops(way)
        if self._is_joined(first, last, {OPEN, *marks}, len(stops) - 1 + _DETOUR):
            return False
        taken = {pieces.square[way[at]]: way[at] for at in stops if chosen[pieces.square[way[at]]] != way[at]}
        if not self._settled.isdisjoint(taken):
            return False
        for square, piece in taken.items():
            chosen[square] = piece
        for square, piece in taken.items():
            for other, pair in self._sides(square):
                self.links[pair] = pieces.joins[piece].get(chosen[other], WALLED)
        for start, end in pairwise(stops):
            one, two = sorted((pieces.square[way[start]], pieces.square[way[end]]))
            self.links[one, two] = max(marks[start:end])
        self.moved.update(taken)
        self._settled.update(taken)
        return True

    def _stops(self, way: list[int]) -> list[int]:
        """Indexes into a way: one piece in each square that it needs, each square beside the one before."""
        squares = [self._pieces.square[piece] for piece in way]
        latest = {square: at for at, square in enumerate(squares)}
        stops = [0]
        while squares[stops[-1]] != squares[-1]:
            stops.append(max(latest.get(other, 0) for other, _ in self._sides(squares[stops[-1]])))
        return stops

    def _is_joined(self, start: int, end: int, passable: set[int], steps: int) -> bool:
        seen, front = {start}, {start}
        for _ in range(steps):
            front = {other for at in front for other, pair in self._sides(at) if self.links[pair] in passable} - seen
            if end in front:
                return True
            seen |= front
        return False
