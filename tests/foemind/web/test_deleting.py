"""Deleting a saved fight, and a creature of the user's own."""

import pytest
from fastapi.testclient import TestClient

from foemind.web.server import create_app

LIBRARY = "/api/library/vagabond"
GROUPS = [{"side": "heroes", "members": ["Fighter 1"]}, {"side": "foes", "members": ["Wolf"]}]


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path))
    return TestClient(create_app(tmp_path), "http://127.0.0.1:8420")


def start(client):
    return client.post("/api/fights", json={"encounter": {"ruleset": "vagabond", "groups": GROUPS}}).json()["id"]


def own(client):
    return [card["name"] for card in client.get(LIBRARY).json()["creatures"] if card["is_own"]]


def test_a_fight_is_deleted_with_its_lock_and_no_other_is_touched(client, tmp_path):
    gone, kept = start(client), start(client)
    assert client.delete(f"/api/fights/{gone}", headers={"origin": "http://site.example"}).status_code == 403
    assert client.delete(f"/api/fights/{gone}").status_code == 204
    assert {path.stem for path in (tmp_path / "fights").iterdir()} == {kept}
    assert client.get(f"/api/fights/{gone}").status_code == client.delete(f"/api/fights/{gone}").status_code == 404


def test_a_damaged_fight_can_be_deleted(client, tmp_path):
    (tmp_path / "fights").mkdir()
    (tmp_path / "fights" / "torn.jsonl").write_text("not a journal\n")
    assert client.delete("/api/fights/torn").status_code == 204
    assert client.get("/api/fights").json() == []


def test_only_a_creature_that_the_editor_saved_is_deleted(client, tmp_path):
    client.post(LIBRARY, json={"name": "Newt / eft", "fields": {"hp": "2"}}).raise_for_status()
    (tmp_path / "creatures" / "mine.yaml").write_text("{ruleset: vagabond, creatures: {Toad: {hp: 2}}}")
    assert "written by hand" in client.delete(LIBRARY, params={"name": "Toad"}).json()["detail"]
    assert "has no creature" in client.delete(LIBRARY, params={"name": "Wolf"}).json()["detail"]
    assert client.delete(LIBRARY, params={"name": "newt / EFT"}).status_code == 204
    assert own(client) == ["Toad"]


def test_a_creature_that_a_hero_is_played_as_stays(client):
    client.post(LIBRARY, json={"name": "Newt", "fields": {"hp": "2"}}).raise_for_status()
    client.post("/api/party/vagabond", json={"heroes": [{"name": "Pike", "calling": "Newt"}]}).raise_for_status()
    assert "Pike is played as" in client.delete(LIBRARY, params={"name": "Newt"}).json()["detail"]
    assert own(client) == ["Newt"]
