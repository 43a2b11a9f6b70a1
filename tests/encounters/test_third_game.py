"""A new game needs a Ruleset, a Game, and its name in GAMES. Nothing else has to know of it."""

import json

import pytest
from running import SOURCE, python

ENCOUNTER = """
ruleset: brawl
creatures: {Drinker: {hp: 4}, Bouncer: {hp: 4}}
map:
  grid: [".....", "....."]
groups:
  - {name: Guests, side: heroes, members: [{is: Drinker, id: drinker, at: A1}]}
  - {name: House, side: foes, members: [{is: Bouncer, id: bouncer, at: E1}]}
"""

REGISTER = """
import json, sys
import brawl
from encounters.files import game

game.GAMES += ("brawl",)
sys.modules["encounters.files.brawl.game"] = brawl
"""

PLAY = """
from foemind import odds, plan, simulate

fight = sys.argv[1]
(order,) = plan(fight, rollouts=20, seed=1).orders
fights = simulate(fight, fights=1000, heroes="book", foes="book", seed=1, workers=1)
mean = odds(fight, "bouncer", "Punch", "drinker", place="B1").mean
print(json.dumps({"order": [order.action, order.targets], "heroes_win": fights.heroes_win, "mean": mean}))
"""

TABLE = """
from pathlib import Path
from fastapi.testclient import TestClient
from foemind.web.server import create_app

home, text, mode, steps = Path(sys.argv[1]), *sys.argv[2:]

def answer(reply):
    assert reply.is_success, reply.text
    return reply.json()

with TestClient(create_app(home), "http://127.0.0.1") as client:
    lobby = answer(client.get("/api/lobby/brawl"))
    views = [answer(client.post("/api/fights", json={"encounter": text, "mode": mode, "seed": 1}))]
    path = f"/api/fights/{views[0]['id']}"
    for step in json.loads(steps):
        route, body = ("undo", {}) if step == "undo" else ("commands", {"command": step})
        views.append(answer(client.post(f"{path}/{route}", json={"version": views[-1]["version"], **body})))
with TestClient(create_app(home), "http://127.0.0.1") as client:
    print(json.dumps({"lobby": lobby, "views": views, "reopened": answer(client.get(path))}))
"""


def at_the_table(home, mode, *steps):
    """The view at the start and after each step. Another server must then open the journal to the last of them."""
    text = ENCOUNTER.replace("hp: 4", "hp: 20")
    played = json.loads(python("-c", REGISTER + TABLE, home, text, mode, json.dumps(steps), build=SOURCE))
    assert played["lobby"]["terms"]["dash"] == "Dash"
    assert played["reopened"] == played["views"][-1]
    return played["views"]


def units(view, key):
    return [unit[key] for unit in view["units"]]


def first_blow_wins(own, other):
    """The chance that the one about to punch wins, by their HP."""
    return sum(1.0 if roll >= other else 1.0 - first_blow_wins(other - roll, own) for roll in range(1, 7)) / 6


def test_a_third_game_is_planned_and_simulated(tmp_path):
    fight = tmp_path / "tavern.yaml"
    fight.write_text(ENCOUNTER, encoding="utf-8")
    # From the source, since only a compiled class can extend a compiled Ruleset.
    played = json.loads(python("-c", REGISTER + PLAY, fight, build=SOURCE))
    assert played["order"] == ["Punch", ["drinker"]]
    assert played["mean"] == pytest.approx(3.5)
    assert played["heroes_win"] == pytest.approx(first_blow_wins(4, 4), abs=0.05)


def test_a_gm_runs_a_third_game_with_edits_and_an_undo(tmp_path):
    shove = {"unit": "bouncer", "what": "Shoves", "target": "drinker", "damage": 3, "condition": "drunk"}
    _, planned, done, hurt, added, _, undone, _, shoved = at_the_table(
        tmp_path,
        "gm",
        {"type": "foes_turn"},
        {"type": "done"},
        {"type": "hurt", "unit": "bouncer", "amount": 5},
        {"type": "add", "creature": "Bouncer", "side": "foes", "at": "E2"},
        {"type": "hurt", "unit": "drinker", "amount": 20},
        "undo",
        {"type": "foes_turn"},
        {"type": "something_else", "ruling": shove},
    )
    (section,) = planned["panels"]["turn"]["card"]["sections"]
    (order,) = (line["order"] for line in section["lines"])
    assert (order["action"], order["targets"]) == ("Punch", ["drinker"])
    assert units(done, "at")[1] in ("A2", "B1", "B2")
    assert units(hurt, "hp") == [20, 15]
    assert units(added, "hp") == [20, 15, 20]
    assert (undone["units"], undone["result"]) == (added["units"], None)
    assert (units(shoved, "hp")[0], units(shoved, "conditions")[0]) == (17, ["drunk"])


def test_a_third_game_is_played_solo_with_an_edit_and_an_undo(tmp_path):
    punch = {"type": "solo-order", "choice": {"unit": "drinker", "to": "D1", "action": "Punch", "target": "bouncer"}}
    _, _, punched, killed, undone = at_the_table(
        tmp_path,
        "solo",
        {"type": "solo-settings", "foes": "book"},
        punch,
        {"type": "hurt", "unit": "bouncer", "amount": 20},
        "undo",
    )
    assert punched["round"] == 2
    assert all(14 <= hp <= 19 for hp in units(punched, "hp"))
    assert killed["result"] == "heroes"
    assert (undone["units"], undone["result"]) == (punched["units"], None)
