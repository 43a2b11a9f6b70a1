from dataclasses import FrozenInstanceError, replace
from itertools import pairwise

import pytest
from running import sample, variant

import foemind
from encounters.core.board.grid import find_square


def test_an_order_says_where_to_go_whom_to_attack_and_what_to_roll():
    (order,) = foemind.plan(sample("lane"), policy="book").orders
    assert (order.unit, order.action, order.targets) == ("cur", "Bite", ("ash",))
    assert (order.path, order.back, order.end) == (("E1", "D1", "C1", "B1"), (), "B1")
    assert order.say.startswith("Cur: E1 -> B1. Bite Ash (d4). Ash ")
    assert order.sums.startswith("Ash: about ")


def test_a_foe_that_cannot_reach_rushes(tmp_path):
    (order,) = foemind.plan(variant(tmp_path, "lane", ("E1", "J1")), policy="book").orders
    assert (order.dash, order.action, order.end) == (True, None, "B1")
    assert "Rush" in order.say


@pytest.mark.parametrize("policy", ["book", "veteran", "mastermind"])
def test_a_unit_that_cannot_act_has_an_order_to_wait(tmp_path, policy):
    fight = variant(tmp_path, "bog", ("at: I1", "at: I1, conditions: [incapacitated]"))
    orders = {order.unit: order for order in foemind.plan(fight, policy=policy, rollouts=16).orders}
    assert sorted(orders) == ["drake-1", "drake-2", "hulk", "witch"]
    assert (orders["witch"].path, orders["witch"].action, orders["witch"].end) == (("I1",), None, "I1")


@pytest.mark.parametrize("name", ["bog", "wreck"])
@pytest.mark.parametrize("policy", ["random", "veteran"])
def test_paths_go_square_by_square_to_the_end(name, policy):
    for seed in range(4):
        for order in foemind.plan(sample(name), policy=policy, seed=seed).orders:
            places = order.path + order.back
            assert places[-1] == order.end
            assert order.back[:1] != order.path[-1:]
            for (x, y), (next_x, next_y) in pairwise(find_square(place.split("+")[0], 26, 26) for place in places):
                assert max(abs(next_x - x), abs(next_y - y)) <= 1


def test_in_andrus_only_the_acting_units_order_is_firm():
    orders = foemind.plan(sample("wreck"), policy="veteran").orders
    assert orders[0].unit == "wrecker-1"
    assert [order.provisional for order in orders] == [False, True, True, True]


def test_in_vagabond_no_order_is_provisional():
    assert [order.provisional for order in foemind.plan(sample("bog"), policy="veteran").orders] == [False] * 4


def test_the_reported_seed_repeats_the_plan():
    first = foemind.plan(sample("bog"), rollouts=16)
    again = foemind.plan(sample("bog"), rollouts=16, seed=first.seed)
    assert replace(again, search=first.search) == first
    with pytest.raises(FrozenInstanceError):
        first.seed = 0


def test_a_fight_that_is_over_has_no_turn(tmp_path):
    with pytest.raises(foemind.InputError, match="foes"):
        foemind.plan(variant(tmp_path, "lane", ("at: E1", "at: E1, hp: 0")))


def test_a_foe_with_a_free_action_still_has_one_order(tmp_path):
    fight = tmp_path / "fight.yaml"
    fight.write_text(
        "ruleset: vagabond\nmap: {grid: [......]}\ncreatures:\n"
        "  Imp: {hp: 5, actions: [{name: Claw, damage: d6}, {name: Spit, attack: ranged, damage: d4, cost: free,"
        " recharge: 1/Day}]}\ngroups:\n- {side: heroes, members: [{is: Fighter 1, id: ann, at: A1}]}\n"
        "- {side: foes, members: [{is: Imp, at: F1}]}\n"
    )
    (order,) = foemind.plan(fight, policy="veteran").orders
    assert (order.action, order.path[0], order.path[-1]) == ("Claw", "F1", "B1")
    assert order.say.index("Spit") < order.say.index("Claw")
