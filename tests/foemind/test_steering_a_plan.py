"""A stance and an aimed pin mean the same on the command line and over HTTP, and so do their errors."""

import pytest
from browser import *  # noqa: F403
from running import answer, command

FIGHT = """
ruleset: vagabond
map: {grid: [............, ............, ............, ............, ............]}
creatures:
  Hexer:
    hp: 14
    actions: [{name: Blast, attack: cast, range: 30, area: sphere, extent: 10, save: reflex, damage: 4d6}]
  Cur: {hp: 9, actions: [{name: Bite, damage: d6}]}
groups:
- {side: heroes, members: [{is: Fighter 3, id: ann, at: J1}, {is: Rogue 3, id: bo, at: J5}]}
- {side: foes, members: [{is: Hexer, id: hexer, at: A3}, {is: Cur, id: cur, at: E1}]}
"""


@pytest.fixture
def plan(tmp_path):
    path = tmp_path / "hexer.yaml"
    path.write_text(FIGHT)
    return ("plan", path, "--policy", "veteran", "--seed", 1)


def post(table, **steering):
    return table.http.post("/api/plan", json={"encounter": FIGHT, "policy": "veteran", "seed": 1, **steering})


def test_a_stance_binds_all_but_the_foe_whose_aim_is_pinned(table, plan):
    printed = answer(*plan, "--stance", "hold", "--pin", "hexer: aim H5")
    assert post(table, stance="hold", pins=["hexer: aim H5"]).json()["orders"] == printed["orders"]
    orders = {order["unit"]: order for order in printed["orders"]}
    assert (orders["hexer"]["action"], orders["hexer"]["targets"]) == ("Blast", ["bo"])
    assert orders["cur"]["end"] == "E1"
    assert printed["headline"].startswith("Ordered to hold here.")


@pytest.mark.parametrize(
    ("option", "words", "cause"),
    [
        ("--stance", "charge", 'give "press", "hold here"'),
        ("--stance", "guard ann", "Ann is on the other side"),
        ("--pin", "hexer: aim Z99", "Z99 is off the map"),
        ("--pin", "cur: Bite, aim J3", "Bite is not aimed at a point"),
    ],
)
def test_bad_steering_is_refused_with_the_cause(table, plan, option, words, cause):
    result = command(*plan, option, words)
    response = post(table, stance=words) if option == "--stance" else post(table, pins=[words])
    assert (result.exit_code, response.status_code) == (2, 422)
    assert cause in result.stderr
    assert cause in response.json()["detail"]
