from running import sample, variant

from encounters.files.load import load_encounter
from planner.text.map import MOST_COLUMNS, Trail, draw


def drawn(fight, unit, path, back=()):
    state = load_encounter(fight).new_state()
    index = [one.id for one in state.units].index(unit)
    return draw(state, [Trail(index, list(map(state.board.find, path)), list(map(state.board.find, back)), [0])])


def test_a_move_shows_its_start_its_way_where_it_acts_and_its_end():
    sketch = drawn(sample("lane"), "cur", ["E1", "D1", "C1", "B1"], ["C1"])
    assert [row.split() for row in sketch.rows] == [list("ABCDEF"), ["1", "A", "1!", "1", "-", "(1)", "."]]
    assert sketch.key == ("(1) starts", "1! acts", "1 ends", "A Ash")


def test_a_big_creature_fills_its_squares_and_a_flier_is_marked():
    sketch = drawn(sample("bog"), "hulk", ["H4"])
    cells = [row.split()[1:] for row in sketch.rows[1:]]
    assert [line[7:9] for line in cells[3:5]] == [["1", "1"], ["1", "1"]]
    assert cells[0] == ["F", ".", "#", ".", ".", ".", "d1^", "'", "w", "."]
    assert {"d1 Drake 1 at G1+10", "# wall", "~ water", "' higher ground"} <= set(sketch.key)


def test_a_big_map_is_cropped_to_the_action(tmp_path):
    sketch = drawn(variant(tmp_path, "lane", ("." * 14, "." * 150), ("E1", "DA1")), "cur", ["DA1", "CZ1"])
    assert sketch.rows[0].split() == ["CY", "CZ", "DA", "DB"]
    assert "1 more beyond this part of the map" in sketch.key
    assert len(sketch.rows[0].split()) <= MOST_COLUMNS


def test_with_no_map_it_lists_who_is_where():
    sketch = drawn(sample("inn"), "hulk", ["the bar", "the door"])
    assert sketch.rows == ()
    assert [line.split(":")[0] for line in sketch.key] == ["the door", "the bar", "the loft"]
    assert sketch.key[0].count(",") == 2
