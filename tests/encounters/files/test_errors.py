import json
import pickle

import pytest
from encounter_text import YARD, fight, problems, yard
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from encounters.files.errors import InputError
from encounters.files.load import built_in_encounters, parse_encounter, read_encounter


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("turn:", "trun:", 27, 'unknown key "trun". Did you mean "turn"?'),
        ("wit: 2, health", "wti: 2, health", 11, 'Warden: unknown key "wti". Did you mean "wit"?'),
        ("wit: 2, health", "health", 11, 'Warden: "wit" is missing'),
        ("health: 20", "health: lots", 11, '"health" must be a whole number, not "lots"'),
        ("attack: melee", "attack: mele", 11, 'Did you mean "melee"?'),
        ("ruleset: andrus", "ruleset: andros", 2, 'Did you mean "andrus"?'),
        ("ruleset: andrus", "", 1, '"ruleset" is missing'),
        ("is: Warden", "is: Wraden", 19, 'no creature is called "Wraden". Did you mean "Warden"?'),
        ("at: A1", "at: J1", 19, "J1 is off the map, which runs from A1 to H4"),
        ("at: A1", "at: the door", 19, "not a place"),
        ("at: A1", "at: C2", 19, "in a wall"),
        ("at: A1", "at: G2", 19, "it is a chasm"),
        ("at: A1", "at: A1+10", 19, "does not fly"),
        ("at: A1", "at: F4", 25, "ox cannot stand at E3: it is taken by brann. Ox fills 2 x 2 squares"),
        ("at: E3", "at: H3", 25, "run off the map"),
        ("at: E3", "at: B2", 25, "a wall"),
        ("[E1, E2]", "[E1, E2, D1]", 24, 'it has 3, and "count" is 2'),
        ("turn:", "scene: {ceiling: 15}\nturn:", 26, "ceiling"),
        ("id: ox", "id: Brann", 25, 'two members have the id "Brann"'),
        ("name: Watch", "name: vermin", 20, "two groups"),
        ("leader: rat-2", "leader: kiet", 22, 'Did you mean "kite"?'),
        ("leader: rat-2", "leader: brann", 22, "not in this group"),
        ("turn: Vermin", "turn: Vermn", 27, 'Did you mean "Vermin"?'),
        ("turn: Vermin", "initiative: [brann, rat-1, rat-2, ox]", 27, "leaves out kite"),
        ("side: heroes", "side: foes", 15, "the heroes have nobody"),
        ("side: heroes", "side: heros", 17, 'Did you mean "heroes"?'),
        ("at: A1", "at: A1, hp: 21", 19, "at most 20"),
        ("at: A1", "at: A1, hp: -1", 19, "at least 0"),
        ("at: A1", "at: A1, conditions: [pron]", 19, 'Did you mean "prone"?'),
        ("count: 2", "count: 99999999999", 24, "at most 200"),
        ("id: brann, at: A1", "count: 199", 24, "limit of 200 creatures"),
        ("    ........", "    .......", 8, "row 3 of the grid has 7 squares, and row 1 has 8"),
        ("    ........", "    .?......", 8, 'unknown map character "?" at B3'),
        ("    ........", "    " + "." * 201, 5, "limit is 200 x 200"),
        ("grid: |", "grid: >", 5, "run together"),
        ("_: chasm", "_: chasem", 4, 'Did you mean "chasm"?'),
        ("height: 10", "height: 12", 4, "multiple of 5"),
        ("  grid:", "  exits: [C2]\n  grid:", 5, "in a wall"),
        ("  grid:", "  walls: [[A1, B2]]\n  grid:", 5, "share a side"),
        ("  grid:", "  file: yard.dd2vtt\n  grid:", 5, "there is no map file at"),
        ("turn: Vermin", "distances: [[a, b, far]]", 27, "no map"),
        ("turn: Vermin", "rules: {fall_dise: 2}", 27, 'Did you mean "fall_dice"?'),
        ("turn: Vermin", "import: [nowhere]", 27, 'cannot import "nowhere"'),
        ("turn: Vermin", "name: Again", 27, '"name" is given twice'),
        ("turn: Vermin", "NAME: Again", 27, '"name" is given twice'),
        ("ruleset: andrus", "ruleset:\u00a0andrus", 2, "no-break space"),
        ("    side: foes", "\tside: foes", 21, "a tab"),
        ("turn: Vermin", "turn: !!python/name:os.getcwd", 27, "tags"),
    ],
)
def test_a_fault_gets_one_message_with_its_line(old, new, line, cause):
    (problem,) = problems(yard(old, new))
    assert str(problem).startswith(f"yard.yaml, line {line}: ")
    assert cause in problem.cause


def test_all_faults_are_reported_together_in_order():
    text = yard("turn:", "trun:", "at: A1", "at: C2", "is: Kite", "is: Kyte", "health: 30", "health: x", "_: ", "_: x")
    assert [problem.line for problem in problems(text)] == [4, 13, 19, 26, 27]


@pytest.mark.parametrize(
    ("distances", "cause"),
    [
        ("[[a, b]]", "[spot, spot, band]"),
        ("[[a, b, farr]]", 'Did you mean "far"?'),
        ("[[a, A, far]]", "both of these"),
        ("[[a, b, far], [b, a, close]]", "another distance"),
    ],
)
def test_bad_distances(distances, cause):
    assert cause in problems(fight("Warden", "Ox", f"distances: {distances}"))[0].cause


def test_json_faults_have_lines_too():
    text = json.dumps(YAML(typ="safe").load(yard("at: A1", "at: C2")), indent="\t")
    assert problems(text, "yard.json")[0].line == text[: text.index("C2")].count("\n") + 1
    assert "cut off" in problems(text[:200], "yard.json")[0].cause
    assert 'line 2: "name" is given twice' in str(problems('{"name": 1,\n"name": 2}', "yard.json")[-1])


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b"# Nothing yet\n", "empty", id="comment"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8", id="binary"),
        pytest.param("name: R\u00e9my".encode("cp1252"), "not UTF-8", id="cp1252"),
        pytest.param(YARD[: YARD.index("E2]")], "cut off", id="cut"),
        pytest.param("- a list", "must be a set of keys", id="list"),
        pytest.param("[" * 5000, "nested", id="deep"),
        pytest.param("a: &a [*a]", "nested", id="loop"),
        pytest.param(BOMB, "alias", id="aliases"),
        pytest.param(YARD + "#" * (2 << 20), "2 MB", id="large"),
    ],
)
def test_a_file_that_cannot_be_read(raw, cause):
    assert cause in problems(raw)[0].cause


def test_a_missing_file_or_a_folder(tmp_path):
    (tmp_path / "yard.yaml").write_text(YARD)
    with pytest.raises(InputError, match=r'no such file.*Did you mean "yard.yaml"'):
        read_encounter(tmp_path / "yrad.yaml")
    with pytest.raises(InputError, match="a folder"):
        read_encounter(tmp_path)
    with pytest.raises(InputError, match=f"built-in encounters are {built_in_encounters()[0]}"):
        read_encounter("zzzz")


def test_a_message_holds_no_control_codes_and_crosses_processes():
    error = InputError(problems(yard("turn:", '"\\e[2J":')))
    assert '"\\x1b[2J"' in str(error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def slots(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from slots(value[key])


FULL = yard(
    "  grid:", "  exits: [A3]\n  walls: [[A1, B1]]\n  grid:", "turn:", "scene: {}\nrules: {}\nimport: []\nturn:"
)
FULL_JSON = json.dumps(YAML(typ="safe").load(FULL))
ODD = [None, True, -1, 0, 1.5, 10**30, "", " ", "x", "+5", "\0", "A1", [], [None], [[]], [{}], {}, {"x": 1}, {"": []}]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(ODD))
def test_any_value_anywhere_loads_or_is_refused_with_a_line(data, value):
    keys = json.loads(FULL_JSON)
    holder, key = data.draw(st.sampled_from(list(slots(keys))))
    holder[key] = value
    try:
        outcome = [len(parse_encounter(json.dumps(keys), "yard.json").members)]
    except InputError as error:
        outcome = [problem.line for problem in error.problems]
    assert outcome
    assert all(outcome)
