import json
import pickle

import pytest
from encounter_text import YARD, fight, places, yard
from ruamel.yaml import YAML

from encounters.core.board.places import level
from encounters.core.board.terrain import CHASM, DECK, DIFFICULT, WALL, WATER
from encounters.core.scenario import FOES, HEROES
from encounters.files.load import built_in_encounters, load_encounter, parse_encounter, read_encounter

ROWS = "|\n    ......t.\n    ..#..._.\n    ........\n    .:~.....\n"


def scenario(text):
    return parse_encounter(text).build().scenario


def test_a_file_becomes_its_scenario():
    built = scenario(YARD)
    assert [(one.id, one.name, built.board.name(one.at), one.hp, one.group) for one in built.members] == [
        ("brann", "Brann", "A1", 20, 0),
        ("rat-1", "Rat 1", "E1", 5, 1),
        ("rat-2", "Rat 2", "E2", 5, 1),
        ("ox", "Ox", "E3", 30, 1),
        ("kite", "Kite", "G2+20", 6, 1),
    ]
    assert [(one.name, one.side, one.leader) for one in built.groups] == [("Watch", HEROES, -1), ("Vermin", FOES, 2)]
    assert (built.name, built.first) == ("The yard", 1)
    kinds = [built.board.terrain_at(built.board.find(name)) for name in ("C2", "G2", "G1", "B4", "C4")]
    assert kinds == [WALL, CHASM, DECK, DIFFICULT, WATER]
    assert level(built.board.find("G1")) == 2


@pytest.mark.parametrize(
    "text",
    [
        YARD.replace("\n", "\r\n"),
        YARD.encode("utf-8-sig"),
        YARD.encode("utf-16"),
        f"\n# Tonight\n---\n{YARD}\n\n",
        yard("ruleset: andrus", "Ruleset: Andrus", "side: foes", "SIDE: Foes", "at: A1", "At: a1"),
        yard('Rat, Dire", id', 'rat dire", id', "turn: Vermin", "turn: vermin", "rat-2", "Rat 2"),
        yard('Rat, Dire", id', 'Dire Rat", id', "turn: Vermin", "turn: foes"),
        yard("[E1, E2]", '"E1, E2"', "height: 10", "height: 10 ft"),
        yard(ROWS, '["......t.", "..#..._.", "........", ".:~....."]\n'),
        yard(ROWS, "|\n\n    . . . . . . t .\n    . . # . . . _ .  \n\n    . . . . . . . .\n    . : ~ . . . . .\n"),
        yard("turn:", "scene:\nimport:\nrules:\nturn:"),
        yard("Ox: {body: 5, speed: 1,", "Ox: {<<: {body: 5, speed: 4}, speed: 1,"),
    ],
    ids=range(12),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert parse_encounter(text) == parse_encounter(YARD)


def test_json_reads_like_yaml(tmp_path):
    (tmp_path / "yard.JSON").write_text(json.dumps(YAML(typ="safe").load(YARD), indent="\t"), encoding="utf-8-sig")
    assert read_encounter(tmp_path / "yard.JSON") == parse_encounter(YARD)


def test_an_encounter_pickles_and_needs_no_files(tmp_path):
    (tmp_path / "more.yaml").write_text("ruleset: andrus\ncreatures: {Eel: {body: 1, speed: 1, wit: 1, health: 7}}")
    packed = pickle.dumps(parse_encounter(fight("Warden", "Eel", "import: more.yaml"), tmp_path / "fight.yaml"))
    (tmp_path / "more.yaml").unlink()
    assert [unit.hp for unit in pickle.loads(packed).build().new_state().units] == [20, 7]


def test_a_fight_in_progress():
    changes = ("at: A1", "at: A1, hp: 4, conditions: Prone", "leader:", "broken: yes\n    leader:")
    rules = parse_encounter(yard(*changes, "turn: Vermin", "turn: ox\nscene: {sea: Heavy, ceiling: 40 ft}")).build()
    built = rules.scenario
    assert (built.members[0].hp, built.members[0].conditions) == (4, 1 << rules.conditions.index("prone"))
    assert (built.groups[1].broken, built.first, built.scene.extras["sea"], built.scene.ceiling) == (
        True,
        3,
        "heavy",
        40,
    )


def test_the_fallen_take_no_room_and_no_turn():
    built = scenario(yard("at: A1}", "at: A1}\n      - {is: Warden, id: late, hp: 0, at: E1}"))
    assert (built.members[1].hp, built.members[1].at) == (0, built.members[2].at)


def test_initiative_is_a_list_of_ids():
    assert scenario(yard("turn: Vermin", "initiative: [kite, brann, ox, rat-2, rat-1]")).initiative == (4, 0, 3, 2, 1)


def test_exits_and_thin_walls():
    board = scenario(yard("  grid:", "  exits: [h4, A3]\n  walls: [[A1, B1]]\n  grid:")).board
    assert [board.name(place) for place in board.exits] == ["H4", "A3"]
    assert not board.sees(board.find("A1"), 1, board.find("B1"), 1)


def test_digits_in_a_grid_stay_as_typed():
    text = fight("Warden", "Kite", "map:\n  legend: {0: floor, 1: {height: -5}}\n  grid: [0011, 1.10]")
    assert parse_encounter(text).ground.heights == [0, 0, -5, -5, -5, 0, -5, 0]


def test_a_count_and_as_many_lines_give_the_same_members():
    counted = parse_encounter(fight("Warden", "{is: Dire Rat, count: 3}")).members
    assert counted == parse_encounter(fight("Warden", "Dire Rat, Dire Rat, Dire Rat")).members
    assert [one.id for one in counted] == ["warden", "rat-dire-1", "rat-dire-2", "rat-dire-3"]


def test_made_up_ids_keep_clear_of_given_ones():
    assert list(places(fight("{is: Warden, id: ox-1}", "Ox, Ox"))) == ["ox-1", "ox-2", "ox-3"]


def test_with_no_map_members_stand_at_named_spots():
    foes = "{is: Dire Rat, count: 2, at: the altar}, Ox, {is: Kite, at: The Altar+20}"
    built = scenario(fight("{is: Warden, at: the door}", foes, "distances: [[The Door, the altar, Far]]"))
    board, at = built.board, [member.at for member in built.members]
    assert list(map(board.name, at)) == ["the door", "the altar", "the altar", "the altar", "the altar+20"]
    assert board.distance(at[0], 1, at[1], 1) == 60


def test_with_no_map_and_no_spots_the_sides_start_near():
    state = parse_encounter(fight("Warden", "Ox")).build().new_state()
    assert state.distance(state.units[0], state.units[1]) == 30


def test_built_in_encounters_load_by_name_in_any_case():
    names = built_in_encounters()
    assert names
    for name in names:
        assert {group.side for group in load_encounter(name.upper()).scenario.groups} == {HEROES, FOES}
