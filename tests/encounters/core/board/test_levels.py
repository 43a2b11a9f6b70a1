import pytest
from andrus_fights import encounter, load, one

from encounters.core.board.terrain import LEAP, SWING

LEGEND = {
    "d": {"terrain": "deck", "hold": 10},
    "h": {"terrain": "hatch", "hold": 10},
    "m": {"terrain": "rigging", "aloft": 15},
    "y": {"terrain": "deck", "aloft": 15},
}


def board_of(grid):
    keys = encounter(one("A1"), one("B1"), grid)
    keys["map"]["legend"] = LEGEND
    return load(keys).scenario.board


def test_every_place_is_found_by_its_name():
    board = board_of("ddhdmy")
    names = [board.name(place) for place in board.places]
    assert names[6:] == ["A1-10", "B1-10", "C1-10", "D1-10", "E1+5", "E1+10", "E1+15", "F1+15"]
    assert [board.find(name) for name in names] == list(board.places)
    with pytest.raises(ValueError, match="no hold under E1"):
        board.find("E1-10")
    with pytest.raises(ValueError, match="the hold there is A1-10"):
        board.find("A1-5")


@pytest.mark.parametrize(
    ("first", "second", "sees", "is_close"),
    [
        ("A1", "A1-10", False, False),
        ("C1", "C1-10", True, True),
        ("C1", "B1-10", True, False),
        ("A1-10", "D1-10", True, False),
        ("A1-10", "G1-10", False, False),
        ("A1", "F1+15", True, False),
    ],
)
def test_a_deck_stops_sight_and_reach_except_at_a_hatch(first, second, sees, is_close):
    board = board_of("ddhdmyd")
    for place, other in ((first, second), (second, first)):
        assert board.sees(board.find(place), 1, board.find(other), 1) == sees
        assert board.is_close(board.find(place), 1, board.find(other), 1) == is_close


def test_gaps_up_to_near_are_spanned_and_rigging_makes_a_swing():
    board = board_of("..~~.~~~~~~~.m.~.")
    modes = [mode for mode in board.edges.mode if mode >= LEAP]
    assert sorted(modes) == [LEAP, LEAP, SWING, SWING]
    assert board.edges.mode[board.edges.between(1, 4)] == LEAP
    assert board.gap(board.find("B1"), board.find("E1")) == 10
