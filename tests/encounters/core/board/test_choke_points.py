import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.board.choke_points import Chokes

THIN_WALL = [[f"E{row}", f"F{row}"] for row in (1, 2, 4, 5)]


def across(middle):
    return [f"....{square}...." for square in middle]


@pytest.mark.parametrize(
    ("grid", "walls", "expected"),
    [
        (across("##.##"), [], ["D3", "E3", "F3"]),
        (across("#..##"), [], ["D2 D3", "E2 E3", "F2 F3"]),
        (across("~~.~~"), [], ["E3"]),
        ([*["....."] * 4, "##.##", *["....."] * 4], [], ["C4", "C5", "C6"]),
        (across("....."), THIN_WALL, ["E3", "F3"]),
        (across("....."), [], []),
        (across("#.#.#"), [], []),
        (across("#....#"), [], []),
    ],
    ids=["door", "double door", "bridge", "north door", "thin wall", "field", "way round", "too wide"],
)
def test_choke_points(grid, walls, expected):
    board = Table(grid=grid, top={"map": {"walls": walls}}, ann=hero("A1"), orc=foe("A2")).state.board
    chokes = Chokes(board)
    found = [choke for node in range(len(board.places)) for choke in chokes.starting_at(node)]
    names = [" ".join(board.name(board.places[node]) for node in choke.nodes) for choke in found]
    assert names == expected
