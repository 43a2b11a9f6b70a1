"""What users stored opens whole. `support/version_1` is a data folder as release dcd0fce wrote it: never rewrite it."""

import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import foemind
from foemind.play.session import Session
from foemind.web.server import create_app
from planner.saved.positions import save

STORED = Path(__file__).parent / "support" / "version_1"
FIGHTS = sorted(path.stem for path in (STORED / "fights").iterdir())


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEMIND_HOME", str(shutil.copytree(STORED, tmp_path / "home")))
    return tmp_path / "home"


@pytest.fixture
def client(home):
    with TestClient(create_app(home), "http://127.0.0.1") as client:
        yield client


def send(client, fight, **command):
    version = client.get(f"/api/fights/{fight}").json()["version"]
    reply = client.post(f"/api/fights/{fight}/commands", json={"version": version, "command": command})
    assert reply.status_code == 200, reply.text
    return reply.json()


def within(old, new):
    """`new`, without the keys that `old` lacks."""
    return {key: within(old[key], new.get(key)) for key in old} if isinstance(old, dict) and new else new


@pytest.mark.parametrize("fight", FIGHTS)
def test_every_stored_field_of_every_step_is_read(home, fight):
    session = Session.open(home, fight)
    while True:
        stored = session.position()["state"]
        assert within(stored, save(session.setup, session.rules, session.state)["state"]) == stored
        if not session.can_undo:
            break
        session.undo(session.version)
    session.close()


def test_a_card_keeps_its_pin_and_its_ban_and_is_played(client):
    card = client.get("/api/fights/gm-card").json()["panels"]["turn"]["card"]
    orders = [line["order"] for section in card["sections"] for line in section["lines"]]
    assert sorted(order["unit"] for order in orders) == ["bandit-1", "bandit-2", "bandit-3", "ogre"]
    assert {target for order in orders for target in order["targets"]} == {"ash"}
    places = {unit["id"]: unit["at"] for unit in send(client, "gm-card", type="done")["units"]}
    assert [places[order["unit"]] for order in orders] == [order["end"] for order in orders]


def test_a_roll_that_was_asked_for_is_answered(client):
    before = client.get("/api/fights/gm-mid-roll").json()
    assert before["panels"]["turn"]["prompt"]["text"] == "Bandit 1: damage, d6"
    after = send(client, "gm-mid-roll", type="result", typed="6")
    assert after["units"][1]["hp"] < before["units"][1]["hp"]


@pytest.mark.parametrize(
    ("fight", "command", "logged"),
    [
        ("gm-andrus-mid-roll", {"type": "result", "typed": "0"}, "Corsair 2: Cutlass at Wick"),
        ("gm-ruling", {"type": "result", "typed": "Pass"}, "Hurl a cart"),
        ("solo-question", {"type": "solo-answer", "yes": True}, "Luck"),
        ("ships-mid-roll", {"type": "sea_roll", "numbers": [0]}, "rake"),
    ],
)
def test_a_paused_step_goes_on(client, fight, command, logged):
    told = len(client.get(f"/api/fights/{fight}").json()["log"])
    assert logged in " ".join(send(client, fight, **command)["log"][told:])


def test_the_party_the_creatures_and_the_map_open(client):
    heroes = client.get("/api/party/vagabond").json()["heroes"]
    assert [(hero["name"], hero["calling"], hero["level"]) for hero in heroes] == [
        ("Brann", "Fighter", 2),
        ("Quill", "Wizard", 2),
    ]
    assert {one.name: one.hp for one in foemind.list_library().creatures} == {"Mud Crab": 7, "Reed Eel": 5}
    assert client.get("/api/map", params={"name": "hut"}).status_code == 200
