import json

import pytest
from vagabond_fights import foe, hero

import foemind
from foemind.cli.reports import show_moves


def chasm(tmp_path, grid, **keys):
    """An imp with Speed 30 at A1, and a hero at the far end."""
    creatures = {"imp": foe("A1", **keys), "ann": hero("J1")}
    groups = [
        {"name": side, "side": side, "members": [{"is": name, "id": name, "at": creatures[name].pop("at")}]}
        for name, side in (("imp", "foes"), ("ann", "heroes"))
    ]
    file = {"ruleset": "vagabond", "creatures": creatures, "groups": groups}
    path = tmp_path / "chasm.json"
    path.write_text(json.dumps(file | {"map": {"grid": [grid], "legend": {"_": "chasm"}}}), encoding="utf-8")
    return foemind.moves(path, "imp")


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ("..__......", {"E1": ("Jump", "B1", 20)}),
        ("...._.....", {"F1": ("Jump", "C1", 25), "G1": ("Jump", "D1", 30)}),
        (".___......", {}),
        ("......_...", {}),
        ("..........", {}),
    ],
)
def test_moves_has_what_a_jump_of_half_the_speed_reaches_after_the_other_half(tmp_path, grid, expected):
    found = chasm(tmp_path, grid).moves
    assert {move.to: (move.action, move.start, move.feet) for move in found if move.action} == expected


def test_moves_has_what_a_teleport_reaches(tmp_path):
    blink = {"name": "Blink", "attack": "other", "teleport": 25}
    assert [move.to for move in chasm(tmp_path, ".____.....", actions=[blink]).moves if move.action] == ["F1"]


def test_the_list_says_where_to_jump_from(tmp_path, capsys):
    show_moves(chasm(tmp_path, "..__......"))
    assert "With Jump: 20 ft E1 (from B1)" in " ".join(capsys.readouterr().out.split())
