"""Where the members stand: the `at` and `distances` keys, and squares for those that were given none."""

from math import inf, sqrt

import networkx as nx

from encounters.core.board import terrain as kinds
from encounters.core.board.board import Board, split_height
from encounters.core.board.graph import Terrain, terrain_graph
from encounters.core.board.places import SQUARE, altitude, column, level, node_of, row
from encounters.core.board.range_bands import BANDS, MAX_SPOTS
from encounters.core.board.terrain import CHASM, WALL
from encounters.core.scenario import FOES, HEROES
from encounters.files.document import DocumentPart
from encounters.files.encounter import Bands
from encounters.files.fields import normalize, quote
from encounters.files.sections.groups import MemberDraft

# Squares for members that were given none: each side together, apart from the other, with a route between.

GAP = 10
"""The squares between the middles of two small sides, where the map has room."""
_LEAST_GAP = 3
_ELBOW_ROOM = 2
"""A room holds a fight if it has this many squares for each that is filled."""
_NEIGHBOURHOOD = 2500
"""How many of the squares nearest a side are weighed. The rest come after, by distance alone."""
_CROWDING = 4
"""How many squares further from its friends a creature goes to be one further from enemies that are too close."""
_FIRM = frozenset((kinds.FLOOR, kinds.DIFFICULT, kinds.DECK, kinds.RAIL, kinds.HATCH, kinds.SHALLOW_ASH, kinds.CANOPY))

Distances = dict[int, float]


def footprint(board: Board, corner: int, width: int) -> list[int]:
    return [corner + down * board.columns + across for down in range(width) for across in range(width)]


def _meets(corners: set[int], enemy: Distances, width: int) -> bool:
    return any(enemy.get(corner, inf) <= 2 * width for corner in corners)


class Placer:
    def __init__(self, terrain: Terrain, board: Board, recruits: list[MemberDraft]) -> None:
        self._board = board
        self._recruits = recruits
        self._kinds = terrain.kinds
        self._outside = terrain.outside
        self._crowd = sum(one.width**2 for one in recruits)
        self._graph = terrain_graph(terrain)
        self._graph.remove_nodes_from([square for square, kind in enumerate(terrain.kinds) if kind == kinds.CHASM])
        self._filled: set[int] = set()
        self._gap = GAP + sqrt(self._crowd) / 2
        self._arena: set[int] = set()
        """Corners between which the widest creature can walk."""

    def place_the_rest(self) -> None:
        waiting = sorted((one for one in self._recruits if not one.at), key=lambda one: -one.width)
        if not self._graph:
            waiting[0].part.fault("the map has nowhere to stand")
            return
        given = [one for one in self._recruits if one.at]
        for one in given:
            place = self._board.find(one.at)
            if not altitude(place):
                self._filled.update(footprint(self._board, node_of(place), one.width))
        homes = [{self._foothold(one) for one in given if one.side == side} for side in (HEROES, FOES)]
        reach = [self._distances(home) for home in self._complete(homes)]
        rankings: dict[tuple[int, int, int], list[int]] = {}
        for one in waiting:
            friends = [other for other in given if other.part is one.part]
            friends = friends or [other for other in given if other.group == one.group]
            key = (one.side, one.width, self._foothold(friends[0]) if friends else -1)
            if key not in rankings:
                own = self._distances({self._foothold(other) for other in friends}) if friends else reach[one.side]
                rankings[key] = self._ranking(own, reach[1 - one.side], one.width)
            if not self._take(one, rankings[key]):
                one.part.fault(f'the map has no room for {one.id} within reach of the rest. Give it a place with "at"')
                return

    def _take(self, one: MemberDraft, ranking: list[int]) -> bool:
        for corner in ranking:
            squares = footprint(self._board, corner, one.width)
            if self._filled.isdisjoint(squares) and self._stands(corner, one.width):
                self._filled.update(squares)
                one.at = self._board.name(self._board.places[corner])
                return True
        return False

    def _ranking(self, own: Distances, enemy: Distances, width: int) -> list[int]:
        """Top-left squares, best first."""
        between = min(enemy.get(square, inf) for square, squares in own.items() if squares == 0)
        berth = max(min(between, self._gap) * 0.7, _LEAST_GAP)
        arena = (self._arena or self._leading_to(enemy, width)) if width > 1 else set()

        def badness(corner: int) -> tuple[bool, bool, float, float, int]:
            squares = footprint(self._board, corner, width)
            nearest = min(enemy.get(square, inf) for square in squares)
            is_shut_in = bool(arena) and corner not in arena
            is_poor = any(square not in own or self._kinds[square] not in _FIRM for square in squares)
            return is_poor, is_shut_in, own[corner] + _CROWDING * max(berth - nearest, 0), -nearest, corner

        nearest_first = list(own)
        return sorted(nearest_first[:_NEIGHBOURHOOD], key=badness) + nearest_first[_NEIGHBOURHOOD:]

    def _leading_to(self, enemy: Distances, width: int) -> set[int]:
        """The corners from which a creature of this width can walk up to the enemy."""
        parts = nx.connected_components(self._graph_for(width))
        return {corner for part in parts if _meets(part, enemy, width) for corner in part}

    def _complete(self, homes: list[set[int]]) -> list[set[int]]:
        """Gives a square to gather round to each side that has none."""
        if all(homes):
            return homes
        enemy = self._distances(homes[HEROES] | homes[FOES])
        arena = self._widest_arena(enemy)
        self._arena = set(arena)
        firm = [square for square in arena if self._kinds[square] in _FIRM] or list(arena)
        if enemy:
            home = {min(firm, key=lambda square: (round(abs(enemy[square] - self._gap)), self._off_centre(square)))}
            return [known or home for known in homes]
        # Two sweeps find the ends of a longest way through. The sides start on it, either side of its middle.
        start = max(firm, key=self._distances({min(firm)}, arena).__getitem__)
        along = self._distances({start}, arena)
        end = max(firm, key=along.__getitem__)
        way = nx.dijkstra_path(arena, start, end, self._step)
        stops = [square for square in way if self._kinds[square] in _FIRM] or way
        marks = ((along[end] - self._gap) / 2, (along[end] + self._gap) / 2)
        ends = [min((abs(along[square] - mark), square) for square in stops)[1] for mark in marks]
        return [{square} for square in sorted(ends, key=lambda square: (square % self._board.columns, square))]

    def _widest_arena(self, enemy: Distances) -> "nx.Graph[int]":
        """The best connected part of the map for the widest creature that has room to start apart in one."""
        for width in sorted({1, *(one.width for one in self._recruits)}, reverse=True):
            graph = self._graph_for(width)
            parts = [part for part in nx.connected_components(graph) if not enemy or next(iter(part)) in enemy]
            best = max(parts, key=lambda part: self._merit(part, enemy, width), default=set())
            if width == 1 or self._span(best) >= width + _LEAST_GAP:
                break
        arena: nx.Graph[int] = nx.Graph()
        arena.add_nodes_from(sorted(best))
        arena.add_edges_from(graph.edges(sorted(best)))
        return arena

    def _merit(self, part: set[int], enemy: Distances, width: int) -> tuple[bool, bool, int, int]:
        has_room = len(part) * width >= _ELBOW_ROOM * self._crowd and self._span(part) >= width + _LEAST_GAP
        is_indoors = bool(self._outside) and has_room and 2 * len(part & self._outside) < len(part)
        return _meets(part, enemy, width), is_indoors, sum(self._kinds[square] in _FIRM for square in part), len(part)

    def _span(self, part: set[int]) -> int:
        columns = self._board.columns
        return max(len({square % columns for square in part}), len({square // columns for square in part}))

    def _graph_for(self, width: int) -> "nx.Graph[int]":
        if width == 1:
            return self._graph
        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from(corner for corner in self._graph if self._stands(corner, width))
        graph.add_edges_from(
            (one, other)
            for one, other in self._graph.edges(list(graph))
            if other in graph and self._passes(one, other, width)
        )
        return graph

    def _passes(self, corner: int, other: int, width: int) -> bool:
        shift = other - corner
        return all(self._graph.has_edge(square, square + shift) for square in footprint(self._board, corner, width))

    def _stands(self, corner: int, width: int) -> bool:
        board = self._board
        return board.fits(board.places[corner], width) and all(
            square in self._graph for square in footprint(board, corner, width)
        )

    def _foothold(self, one: MemberDraft) -> int:
        """A placed member's square or, for a flier over a chasm, the nearest ground."""
        square = node_of(self._board.square_of(self._board.find(one.at)))
        return square if square in self._graph else min(self._graph, key=lambda other: self._step(square, other, {}))

    def _distances(self, sources: set[int], graph: "nx.Graph[int] | None" = None) -> Distances:
        if not sources:
            return {}
        return nx.multi_source_dijkstra_path_length(graph or self._graph, sources, weight=self._step)

    def _step(self, square: int, other: int, edge: object) -> float:
        """True lengths, so that a side gathers in a round knot and the longest way runs through the middle."""
        columns = self._board.columns
        return sqrt((square % columns - other % columns) ** 2 + (square // columns - other // columns) ** 2)

    def _off_centre(self, square: int) -> float:
        return self._step(square, self._board.rows // 2 * self._board.columns + self._board.columns // 2, {})


# Where the members stand: the `at` and `distances` keys, on a map or without one.

_HOME_SPOTS = ("the heroes' ground", "the foes' ground")


def place_on_map(recruits: list[MemberDraft], terrain: Terrain, board: Board, ceiling: int | None) -> None:
    """Checks the places that were given and, if the file is sound so far, finds the rest."""
    filled: dict[tuple[int, int], MemberDraft] = {}
    for one in recruits:
        if not one.at:
            continue
        try:
            place = board.find(one.at)
            if not one.part.document.is_under_way:
                _check_footing(one, board, place)
            _check_height(one, altitude(place), ceiling)
        except ValueError as error:
            one.part["at"][one.number].fault(str(error))
            continue
        one.at = board.name(place)
        spaces = [(square, level(place)) for square in footprint(board, node_of(place), one.width) if one.is_present]
        other = next((filled[space] for space in spaces if space in filled), None)
        if other is not None and not one.part.document.is_under_way:
            sizes = "".join(f". {_size(big)}" for big in (other, one) if big.width > 1)
            one.part["at"][one.number].fault(f"{one.id} cannot stand at {one.at}: it is taken by {other.id}{sizes}")
        filled.update(dict.fromkeys(spaces, one))
    if any(not one.at for one in recruits) and not recruits[0].part.document.problems:
        Placer(terrain, board, recruits).place_the_rest()


def _size(one: MemberDraft) -> str:
    return f"{one.name} fills {one.width} x {one.width} squares, right and down from {one.at}"


def _check_footing(one: MemberDraft, board: Board, place: int) -> None:
    width = one.width
    if board.terrain_at(place) == WALL:
        raise ValueError(f"{one.id} cannot stand at {one.at}: it is in a wall")
    if not board.fits(place, width):
        is_off = column(place) + width > board.columns or row(place) + width > board.rows
        cause = "it would run off the map" if is_off else "a wall or a change of height is in the way"
        raise ValueError(f"{one.id} does not fit at {one.at}: {cause}. {_size(one)}")
    if not altitude(place) and any(board.terrain[at] == CHASM for at in footprint(board, node_of(place), width)):
        raise ValueError(f"{one.id} cannot stand at {one.at}: it is a chasm. A flier can be above it, at {one.at}+10")


def _check_height(one: MemberDraft, squares: int, ceiling: int | None) -> None:
    if squares and one.creature is not None and not one.creature.fly:
        cause = f" in {one.creature.grounded_by}" if one.creature.grounded_by else ""
        raise ValueError(f"{one.id} cannot be in the air at {one.at}: {one.creature.name} does not fly{cause}")
    if ceiling is not None and squares * SQUARE > ceiling:
        raise ValueError(f"{one.at} is above the ceiling, which is {ceiling} ft")


def place_at_spots(
    recruits: list[MemberDraft],
    part: DocumentPart,
    distances: list[tuple[str, str, str]],
    ceiling: int | None,
    named: list[str],
) -> Bands:
    """A member with no `at` joins its group, or else its side."""
    spots = {normalize(name): name for name in named}

    def spot(name: str) -> str:
        return spots.setdefault(normalize(name), name)

    placed: list[tuple[MemberDraft, str]] = []
    for one in recruits:
        if one.at:
            try:
                name, squares = split_height(one.at)
                if not name:
                    raise ValueError(f"{quote(one.at)} needs a spot before the height, like the mast+20")
                _check_height(one, squares, ceiling)
            except ValueError as error:
                one.part["at"][one.number].fault(str(error))
                continue
            one.at = spot(name) + (f"+{squares * SQUARE}" if squares else "")
            placed.append((one, spot(name)))
    for one in recruits:
        if not one.at:
            company = [name for other, name in placed if other.group == one.group]
            company += [name for other, name in placed if other.side == one.side]
            one.at = company[0] if company else spot(_HOME_SPOTS[one.side])
    feet: dict[frozenset[str], int] = {}
    for index, (first, second, band) in enumerate(distances):
        pair = frozenset((spot(first), spot(second)))
        if len(pair) == 1:
            part[index].fault(f"a distance is between two spots, and both of these are {quote(first)}")
        elif any(name.rpartition("+")[2].strip().isdigit() and "+" in name for name in pair):
            part[index].fault("a distance is between two spots, with no height")
        elif feet.setdefault(pair, BANDS[band]) != BANDS[band]:
            part[index].fault(f"{quote(first)} and {quote(second)} already have another distance")
    if len(spots) > MAX_SPOTS:
        part.fault(f"there are {len(spots)} spots, and the limit is {MAX_SPOTS}")
    return Bands(list(spots.values()), feet)
