from itertools import combinations

import pytest
from bare_board import position, routes

from encounters.core.board.places import OUT_OF_REACH
from encounters.core.board.range_bands import BANDS, pack_spots


def spots(band):
    return pack_spots(["door", "altar", "well"], {frozenset(("door", "altar")): BANDS[band]})


def distance(board, one, other):
    return board.distance(board.find(one), 1, board.find(other), 1)


@pytest.mark.parametrize(("band", "feet"), [("close", 5), ("near", 30), ("far", 60), ("distant", 120)])
def test_a_band_is_its_distance_and_the_default_is_near(band, feet):
    board = spots(band)
    assert distance(board, "door", "altar") == distance(board, "altar", "door") == feet
    assert distance(board, "door", "well") == 30


def test_a_spot_holds_any_number_all_close():
    state = position(spots("near"), ["door", "door"], ["door"])
    assert state.distance(state.units[0], state.units[2]) == 5
    assert state.has_room(state.units[0], state.board.find("Door"))
    assert distance(state.board, "door", "door+30") == 30


def test_near_is_one_move_and_far_is_two():
    board = spots("far")
    found = routes(position(board, ["door"]), walk=30)
    assert found.cost(board.find("well")) <= 30
    assert found.cost(board.find("altar")) == OUT_OF_REACH
    assert found.cost(board.find("between door and altar")) <= 30
    assert routes(position(board, ["door"]), walk=60).cost(board.find("altar")) <= 60


def test_a_creature_can_always_step_off_and_get_away():
    board = pack_spots(["door"], {})
    found = routes(position(board, ["door"], ["door"]), walk=30)
    assert {board.name(place) for place in found.places()} == {"door", "off to one side of door", "back from door"}
    assert [board.name(place) for place in board.exits] == ["back from door"]


def test_every_spot_has_a_name_of_its_own():
    board = spots("distant")
    assert [board.find(board.name(place)) for place in board.places] == list(board.places)


def test_a_misspelt_spot_gets_the_likely_name():
    with pytest.raises(ValueError, match='Did you mean "altar"'):
        spots("near").find("alter")


def test_too_many_far_pairs_are_refused():
    names = [f"spot {number}" for number in range(40)]
    with pytest.raises(ValueError, match="too many pairs"):
        pack_spots(names, dict.fromkeys(map(frozenset, combinations(names, 2)), BANDS["far"]))
