"""A push into a chasm: its odds, and the choice to make it."""

import json

import pytest

import foemind

FAILS = 0.5
"""The Hero's defence, and its Save, pass on 11 or more."""


@pytest.fixture
def brink(tmp_path):
    def write(rider):
        stats = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 4)
        hero = {"stats": stats | {"dexterity": 5}, "level": 10, "weapons": ["club"]}
        butt = {"name": "Butt", "damage": "d4", "riders": [rider]}
        keys = {
            "ruleset": "vagabond",
            "map": {"legend": {"x": "chasm"}, "grid": [".....", ".....", "xxxxx"]},
            "creatures": {"Ann": hero, "Goat": {"hp": 20, "actions": [{"name": "Kick", "damage": "d8"}, butt]}},
            "groups": [
                {"side": "heroes", "members": [{"is": "Ann", "at": "D2"}]},
                {"side": "foes", "members": [{"is": "Goat", "at": "A2"}]},
            ],
            "turn": "foes",
        }
        (tmp_path / "brink.json").write_text(json.dumps(keys))
        return tmp_path / "brink.json"

    return write


def test_a_fall_is_no_damage_but_drops_its_target(brink):
    odds = foemind.odds(brink({"do": "push 10"}), "goat", "Butt", "ann", place="D1")
    assert odds.damage == pytest.approx({0: 1 - FAILS, 1: FAILS / 4, 2: FAILS / 4, 3: FAILS / 4, 4: FAILS / 4})
    assert (odds.mean, odds.outright, odds.drops) == pytest.approx((FAILS * 2.5, FAILS, FAILS))


def test_a_push_along_the_brink_drops_nobody(brink):
    odds = foemind.odds(brink({"do": "push 10"}), "goat", "Butt", "ann", place="C2")
    assert (odds.outright, odds.drops) == (0, 0)


def test_any_death_without_damage_counts_the_same_way(brink):
    odds = foemind.odds(brink({"do": "die"}), "goat", "Butt", "ann", place="C2")
    assert (max(odds.damage), odds.outright) == (4, pytest.approx(FAILS))


@pytest.mark.parametrize("policy", ["veteran", "mastermind"])
@pytest.mark.parametrize(("keys", "chance"), [({}, FAILS), ({"save": "reflex"}, FAILS * FAILS)])
def test_a_foe_goes_round_to_push_and_says_why(brink, policy, keys, chance):
    (order,) = foemind.plan(brink({"do": "push 10", **keys}), policy=policy, rollouts=200, seed=1).orders
    assert (order.action, order.path[-1][1]) == ("Butt", "1")
    assert f"{chance:.0%} to be pushed into the chasm" in order.sums
    assert order.why.startswith("The fall would take ")
