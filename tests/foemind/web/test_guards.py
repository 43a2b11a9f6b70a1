"""The table's guards, with the app in this process."""

import json

import pytest
from fastapi.testclient import TestClient

from foemind.web.guards import MAX_BODY
from foemind.web.server import create_app

LOCAL = "http://127.0.0.1:8420"
LAN = "http://192.168.1.20:8420"
TOKEN = "a-token-for-tests"
LURKER = """ruleset: vagabond
creatures:
  Lurker: {hp: 6, armor: 0, speed: 30, actions: [{name: Bite, attack: melee, damage: d6}]}
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def client(home):
    return TestClient(create_app(home), LOCAL)


def encounter(foe="Bandit", group=None, **keys):
    groups = [{"side": "heroes", "members": ["Fighter 1"]}, {"side": "foes", "members": [foe], **(group or {})}]
    return {"encounter": {"ruleset": "vagabond", "groups": groups, **keys}}


@pytest.mark.parametrize("host", ["127.0.0.1:8420", "localhost:8420", "LOCALHOST", "[::1]:8420"])
def test_it_answers_to_loopback_names(client, host):
    assert client.get("/api/fights", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["site.example", "127.0.0.1.site.example", "localhost.site.example:8420", "192.168.1.20", "a@localhost", ""]
)
def test_any_other_host_is_refused(client, host):
    assert client.get("/api/fights", headers={"host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://site.example", "null", "http://127.0.0.1:9000", "https://127.0.0.1:8420"])
def test_another_origin_can_neither_read_nor_write(client, origin):
    assert client.post("/api/fights", json=encounter(), headers={"origin": origin}).status_code == 403
    assert client.get("/api/fights", headers={"origin": origin}).status_code == 403
    assert client.get("/api/fights", headers={"origin": LOCAL}).json() == []


def test_another_site_may_link_to_the_page_but_not_embed_the_api(client):
    embedded = {"sec-fetch-site": "cross-site"}
    assert client.get("/api/fights", headers=embedded).status_code == 403
    assert client.get("/", headers=embedded).status_code == 200


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", ""])
def test_a_body_must_be_json(client, kind):
    sent = client.post("/api/fights", content=json.dumps(encounter()), headers={"content-type": kind})
    assert sent.status_code == 415


def test_a_large_body_is_refused_whether_or_not_it_gives_its_length(client):
    body, headers = b" " * (MAX_BODY + 1), {"content-type": "application/json"}
    assert client.post("/api/fights", content=body, headers=headers).status_code == 413
    assert client.post("/api/fights", content=iter([body]), headers=headers).status_code == 413


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"{}",
        b"\xff",
        b"[" * 100_000,
        b'{"fight": "\\ud800"}',
        b'{"encounter": "\\ud800"}',
        b'{"fight": "a\\u0000"}',
    ],
    ids=range(8),
)
def test_a_malformed_body_gets_a_cause_in_words(client, body):
    sent = client.post("/api/fights", content=body, headers={"content-type": "application/json"})
    assert sent.status_code in (400, 422)
    assert isinstance(sent.json()["detail"], str)


@pytest.mark.parametrize("path", ["/", "/api/fights", "/nothing"])
def test_every_answer_forbids_inline_and_foreign_code(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert "http" not in policy


def test_the_api_is_described_with_no_page_that_loads_from_the_network(client):
    assert {"/api/plan", "/api/fights/{id}/commands"} <= set(client.get("/openapi.json").json()["paths"])
    assert client.get("/docs").status_code == client.get("/redoc").status_code == 404


@pytest.mark.parametrize("path", ["/..%2Fserver.py", "/server.py", "/%2E%2E", "/api/fights/..%2F..", "/api/fights/%00"])
def test_a_path_reaches_only_the_page_and_the_fights(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    "name", ["../secret.yaml", "..\\secret.yaml", "{outside}/secret.yaml", "link.yaml", "~/x.yaml"]
)
def test_a_sent_encounter_names_no_file_outside_the_data_folder(client, home, name):
    """The answer is the same whether or not the file is there."""
    secret = home.parent / "secret.yaml"
    (home / "link.yaml").symlink_to(secret)
    name = name.format(outside=home.parent)
    bodies = [
        encounter("Lurker", **{"import": name}),
        encounter(group={"doctrine": name}),
        encounter(map={"file": name}),
        {"fight": name},
    ]
    absent = [client.post("/api/fights", json=body) for body in bodies]
    secret.write_text(LURKER)
    present = [client.post("/api/fights", json=body) for body in bodies]
    assert [sent.status_code for sent in present] == [422] * 4
    assert [sent.text for sent in present] == [sent.text for sent in absent]
    assert all("data folder" in sent.text for sent in present[:2])


def test_a_link_within_an_imported_folder_is_not_followed_out(client, home):
    (home.parent / "secret.yaml").write_text(LURKER)
    (home / "mine").mkdir()
    (home / "mine" / "lurker.yaml").symlink_to(home.parent / "secret.yaml")
    assert client.post("/api/fights", json=encounter("Lurker", **{"import": "mine"})).status_code == 422


def test_a_sent_encounter_may_import_from_the_data_folder(client, home):
    (home / "mine.yaml").write_text(LURKER)
    view = client.post("/api/fights", json=encounter("Lurker", **{"import": "mine.yaml"})).json()
    assert view["units"][1]["name"] == "Lurker"


def test_a_plan_needs_no_saved_fight_and_its_worker_is_confined_too(home):
    (home.parent / "secret.yaml").write_text(LURKER)
    with TestClient(create_app(home), LOCAL) as client:
        plan = client.post("/api/plan", json={**encounter(), "policy": "veteran"}).json()
        refused = client.post("/api/plan", json=encounter("Lurker", **{"import": str(home.parent / "secret.yaml")}))
        endless = client.post("/api/plan", json={**encounter(), "think": 3600})
    assert [order["unit"] for order in plan["orders"]] == ["bandit"]
    assert refused.status_code == endless.status_code == 422
    assert "data folder" in refused.json()["detail"]
    assert not list(home.iterdir())


@pytest.mark.parametrize("address", [LAN, LOCAL])
def test_on_a_lan_nothing_is_served_without_the_token(home, address):
    client = TestClient(create_app(home, TOKEN), address)
    for path in ("/", "/app.js", "/api/fights", "/openapi.json", "/?token=", "/?token=wrong", "/?token=é"):
        assert client.get(path).status_code == 401
    assert client.post("/api/fights", json=encounter()).status_code == 401


def test_the_token_moves_from_the_link_to_a_cookie(home):
    client = TestClient(create_app(home, TOKEN), LAN, follow_redirects=False)
    entry = client.get(f"/?token={TOKEN}")
    assert (entry.status_code, entry.headers["location"]) == (303, "/")
    assert "httponly" in entry.headers["set-cookie"].lower()
    assert client.get("/api/fights").status_code == 200
    assert client.post("/api/fights", json=encounter(), headers={"origin": "http://site.example"}).status_code == 403


def test_a_program_gives_the_token_as_a_bearer_but_still_not_to_a_strange_host(home):
    client = TestClient(create_app(home, TOKEN), LAN, headers={"authorization": f"Bearer {TOKEN}"})
    assert client.get("/api/fights").status_code == 200
    assert client.get("/api/fights", headers={"host": "site.example"}).status_code == 403
