import json

from encounters.files.document import Document
from encounters.files.load import read_document
from foemind.play.ranges import reach_of

ACTIONS = [
    {"name": "Bite", "attack": "melee", "damage": "d6"},
    {"name": "Spark", "attack": "cast", "range": 15, "area": "sphere", "extent": 5, "damage": "d6", "save": "reflex"},
]


def reach(grid, action=None, aim=None):
    fight = {
        "ruleset": "vagabond",
        "map": {"grid": grid},
        "creatures": {"Imp": {"hp": 5, "speed": 10, "actions": ACTIONS}},
        "groups": [
            {"side": "heroes", "members": [{"is": "Hunter 1", "at": "H1"}]},
            {"side": "foes", "members": [{"is": "Imp", "id": "imp", "at": "A1"}]},
        ],
    }
    _, rules = read_document(Document(json.dumps(fight), "fight.json"))
    return reach_of(rules, rules.new_state(), "imp", action, aim)


def test_ten_feet_is_two_squares_and_a_bite_reaches_one():
    shown = reach(["........"])
    assert (shown.move, shown.reach, shown.area) == (["A1", "B1", "C1"], ["A1", "B1"], [])


def test_difficult_ground_shortens_the_move_and_a_wall_stops_the_reach():
    assert reach([".::....."]).move == ["A1", "B1"]
    assert reach(["..#....."], "Spark").reach == ["A1", "B1"]


def test_a_sphere_lies_around_its_aim_which_stays_in_range():
    assert reach(["........"], "Spark", "C1").area == ["B1", "C1", "D1"]
    assert reach(["........"], "Spark").area == ["C1", "D1", "E1"]
