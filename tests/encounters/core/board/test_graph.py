import random

from bare_board import grid, random_picture, terrain

from encounters.core.board.graph import pack_grid, terrain_graph
from encounters.core.board.terrain import CLIMB, LEAP, SWIM, WALK


def test_an_open_field_is_a_kings_graph():
    graph = terrain_graph(terrain(".... .... ...."))
    assert (len(graph), graph.number_of_edges()) == (12, 3 * 3 + 4 * 2 + 2 * 3 * 2)


def test_a_single_column_does_not_wrap():
    assert sorted(terrain_graph(terrain(". . .")).edges) == [(0, 1), (1, 2)]


def test_walls_thin_walls_and_windows_cut_steps_and_the_diagonals_beside_them():
    assert sorted(terrain_graph(terrain(".# ..")).edges) == [(0, 2), (2, 3)]
    for barrier in ("walls", "windows"):
        assert sorted(terrain_graph(terrain(".. ..", **{barrier: ["A1 B1"]})).edges) == [(0, 2), (1, 3), (2, 3)]


def test_nobody_steps_diagonally_through_a_ridge():
    graph = terrain_graph(terrain(".4 4."))
    assert (graph.has_edge(0, 3), graph.has_edge(1, 2)) == (False, True)


def test_an_edge_knows_how_it_is_crossed():
    graph = terrain_graph(terrain("~~.13"))
    assert [graph.edges[square, square + 1]["mode"] for square in range(4)] == [SWIM, WALK, WALK, CLIMB]


def test_exits_default_to_the_open_edge():
    board = grid("#.# ..# ###")
    assert [board.name(place) for place in board.exits] == ["B1", "A2"]
    assert not len(grid("...", exits=[]).exits)


def test_packing_keeps_every_edge_both_ways_and_adds_only_gaps():
    ground = terrain(random_picture(random.Random(5), ".....#~3"))
    edges, nodes = pack_grid(ground).edges, range(len(ground.kinds))
    packed = {(one, other) for one in nodes for other in nodes if edges.between(one, other) >= 0}
    steps = {pair for pair in packed if edges.mode[edges.between(*pair)] < LEAP}
    assert steps == set(terrain_graph(ground).to_directed().edges)
