import json

import pytest
from encounter_text import YARD, fight, problems

from encounters.files.errors import InputError
from encounters.files.importers.read import read_creatures
from encounters.files.load import parse_encounter

HERO = "{level: 1, stats: {might: 4, dexterity: 4, awareness: 4, reason: 4, presence: 4, luck: 4}, weapons: [club]}"


def npc(name, hd, key):
    system = {"hd": hd, "size": "medium", "armor": 1, "speed": 30, "morale": 7, "actions": [], "abilities": []}
    return json.dumps({"name": name, "type": "npc", "_id": key, "system": system})


def ours(name, health):
    return f"ruleset: andrus\ncreatures:\n  {name}: {{body: 1, speed: 1, wit: 1, health: {health}}}\n"


@pytest.fixture
def shelf(tmp_path):
    folder = tmp_path / "shelf"
    (folder / "deeper").mkdir(parents=True)
    files = {
        "a.json": npc("Newt, Cinder", 2, "first"),
        "b.json": npc("Newt, Cinder", 4, "second").replace("npc", "NPC"),
        "Moth_x1.json": npc("Moth", 2, "x1")[:30],
        "folder.json": json.dumps({"name": "Newts", "type": "Actor", "_id": "f"}),
        "deeper/eel.YML": ours("E\u0301el", 7),
        "notes.txt": "not a creature",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def against(foe, more=""):
    groups = f"groups:\n- {{side: heroes, members: [Tam]}}\n- {{side: foes, members: [{foe}]}}\n"
    return f"ruleset: vagabond\nimport: [shelf]\ncreatures:\n  Tam: {HERO}\n{more}{groups}"


def test_a_folder_gives_what_it_can_and_says_why_it_skipped_the_rest(shelf):
    reading = read_creatures([shelf])
    assert [(found.creature.name, found.creature.hp, found.game.name) for found in reading.creatures] == [
        ("Newt, Cinder", 9, "vagabond"),
        ("Newt, Cinder", 18, "vagabond"),
        ("\u00c9el", 7, "andrus"),
    ]
    assert [(skipped.file, skipped.reason) for skipped in reading.skipped] == [
        (str(shelf / "Moth_x1.json"), "line 1: not valid JSON: the file ends too soon. Was it cut off?"),
        (str(shelf / "folder.json"), "a Foundry folder record"),
    ]


@pytest.mark.parametrize("name", ["Moth_x1.json", "missing.json", "notes.txt"])
def test_a_bad_file_that_is_named_is_an_error(shelf, name):
    with pytest.raises(InputError, match=name):
        read_creatures([shelf / "a.json", shelf / name])


def test_one_bad_block_in_a_folder_costs_no_other(tmp_path):
    (tmp_path / "two.yaml").write_text(ours("Eel", 7) + "  Carp: {body: 1}\n")
    reading = read_creatures([tmp_path])
    assert [found.creature.name for found in reading.creatures] == ["Eel"]
    assert "line 4: Carp" in reading.skipped[0].reason


def test_an_encounter_gives_its_creatures(tmp_path):
    (tmp_path / "yard.yaml").write_text(YARD)
    names = [found.creature.name for found in read_creatures([tmp_path / "yard.yaml"]).creatures]
    assert names == ["Warden", "Rat, Dire", "Ox", "Kite"]


@pytest.mark.parametrize(("name", "hp"), [("newt cinder", 9), ("Cinder Newt", 9), ("second", 18)])
def test_an_import_is_found_by_name_or_id_despite_bad_neighbours(shelf, name, hp):
    assert parse_encounter(against(name), shelf.parent / "fight.yaml").members[1].hp == hp


def test_accents_match_in_either_normal_form(shelf):
    assert parse_encounter(fight("Warden", "\u00e9el", f"import: {shelf}")).members[1].hp == 7


def test_the_encounters_own_creature_comes_before_an_import(shelf):
    text = against("Newt Cinder", "  Newt Cinder: {hp: 3, armor: 0, speed: 30}\n")
    assert parse_encounter(text, shelf.parent / "fight.yaml").members[1].hp == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Moth", "Moth_x1.json, which cannot be read"), ("\u00c9el", "for andrus"), ("Newt Cindr", '"Newt, Cinder"?')],
)
def test_a_miss_says_why(shelf, name, cause):
    assert cause in problems(against(name), shelf.parent / "fight.yaml")[0].cause


def test_a_bad_imported_block_is_an_error_in_its_own_file_only_when_used(tmp_path):
    (tmp_path / "more.yaml").write_text(ours("Eel", "many"))
    origin = tmp_path / "fight.yaml"
    assert len(parse_encounter(fight("Warden", "Ox", "import: more.yaml"), origin).members) == 2
    (problem,) = problems(fight("Warden", "Eel, Eel", "import: more.yaml"), origin)
    assert (problem.file, problem.line) == (str(tmp_path / "more.yaml"), 3)


def test_bad_dice_name_their_line(shelf):
    more = "  Imp:\n    hp: 3\n    actions:\n      - {name: Nip, attack: melee, damage: 101d6}\n"
    (problem,) = problems(against("Imp", more), shelf.parent / "fight.yaml")
    assert (problem.line, "100 dice" in problem.cause) == (8, True)


def test_alternating_diagonals_reach_the_board(shelf):
    text = against("first", "rules: {diagonals: alternating}\nmap: {grid: ['...', '...', '...']}\n")
    board = parse_encounter(text, shelf.parent / "fight.yaml").build().scenario.board
    assert board.distance(board.find("A1"), 1, board.find("C3"), 1) == 15
