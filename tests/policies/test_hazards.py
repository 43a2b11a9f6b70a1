"""The veteran among the Blasted Reach's hazards."""

import pytest
from andrus_fights import SWORD, one, turns
from reach_fights import reach, veterans_order

from encounters.core.dice import SeededDice
from policies.random import Random
from policies.veteran.policy import Veteran


def swordsman(at, **keys):
    return one(at, actions=[SWORD], **keys)


def test_it_goes_round_an_active_fissure_on_a_long_march():
    rows = ["....A" + "." * 20] * 3 + ["." * 25] * 4
    fight = reach(swordsman("A1"), swordsman("Y1"), *rows)
    order, _ = veterans_order(fight)
    assert fight.rules.text.describe_move(fight.state, order).risks == []
    assert fight.state.board.distance(order.end, 1, fight["x"].at, 1) < 90


def test_it_takes_the_short_way_only_when_that_pays():
    rows = ["...A...."] * 4 + ["........"] * 2

    def risks(own_hp, foe_hp):
        fight = reach(swordsman("A1", hp=own_hp), swordsman("G1", hp=foe_hp), *rows)
        order, _ = veterans_order(fight)
        return order.action is not None and order.action.name == "Sword", fight.rules.text.describe_move(
            fight.state, order
        ).risks

    strikes, gamble = risks(20, 2)
    assert strikes
    assert "% to pass" in gamble[0]
    assert risks(3, 20) == (False, [])


def test_it_goes_round_ash_cloud_and_strikes_from_clear_air():
    fight = reach(swordsman("A2"), swordsman("F2"), "......", "..ccc.", "......")
    order, path = veterans_order(fight)
    assert order.action.name == "Sword"
    assert not {"C2", "D2", "E2"} & set(path)


@pytest.mark.parametrize("start", ["A2", "C2", "A4"])
def test_it_does_not_end_beside_a_consuming_fissure(start):
    fight = reach(swordsman(start), swordsman("E2"), "..XX....", "........", "........", "........")
    order, _ = veterans_order(fight)
    assert order.action.name == "Sword"
    assert "fissure" not in " ".join(fight.rules.text.describe_move(fight.state, order).risks)


def test_an_advance_stops_clear_of_a_consuming_fissure():
    fight = reach(swordsman("A2"), swordsman("Z2"), "." * 10 + "XXXX" + "." * 12, "." * 26)
    order, _ = veterans_order(fight)
    assert order.end != fight["a"].at
    assert fight.rules.text.describe_move(fight.state, order).risks == []


def test_it_pulls_an_ally_out_and_steps_back():
    rows = ("..X" + "." * 20, "." * 23, "." * 23, "." * 23)
    fight = reach([swordsman("C4", talents={"athletics": 3, "strike": 3}), swordsman("C1")], swordsman("W4"), *rows)
    order, _ = veterans_order(fight)
    assert (order.action.name, order.target) == ("Pull Out", fight["b"].index)
    assert fight.rules.text.describe_move(fight.state, order).risks == []


@pytest.mark.parametrize("policy", [Random, Veteran])
@pytest.mark.parametrize("seed", range(3))
def test_every_order_is_legal_and_nobody_stands_free_in_a_fissure(policy, seed):
    rows = ("..sX.D..", ".cc.oo..", "..DX.A..", "..s..A..", "........")
    heroes, foes = (
        [one("A1"), swordsman("A3", lineage="aedyn")],
        [swordsman("H1", traits="murin-touch"), one("G4", size="large")],
    )
    fight = reach(heroes, foes, *rows, scene={"wake": {"E2": 2}, "environment": "highland"})
    rules, state, player = fight.rules, fight.state, policy(fight.rules, seed)
    state.dice = SeededDice(seed)
    for unit in turns(rules, state, rounds=11):
        order = player.order(state, unit)
        assert rules.refusal(state, order) == ""
        rules.apply(state, order)
        for each in state.units:
            assert each.out or each.engulfed or state.board.name(each.at) not in ("D1", "D3")
