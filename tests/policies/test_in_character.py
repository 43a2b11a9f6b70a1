"""Foes commit at the start, and leave because of what has happened."""

from functools import partial
from types import SimpleNamespace

import andrus_fights as andrus
import pytest
from shipboard import swordsman
from vagabond_fights import Table, foe, hero

from encounters.core.board.places import CLOSE, altitude
from encounters.core.dice import SeededDice
from encounters.core.scenario import FOES
from planner.search.effort import Effort
from planner.search.mastermind import Mastermind
from policies.moving import feet_to_nearest_enemy
from policies.veteran.policy import Veteran

SEEDS = (1, 2, 3)
both = pytest.mark.parametrize(
    "policy", [Veteran, partial(Mastermind, effort=Effort(rollouts=24))], ids=["veteran", "mastermind"]
)


def outmatched(doctrine, foes, leader=None, grid=None, **keys):
    """Against two heroes who would win easily."""
    heroes = {"ann": hero("E4", hp=12, weapons=["greatsword"]), "bo": hero("E6", hp=12, weapons=["greatsword"])}
    groups = {"Foes": {"doctrine": doctrine, "leader": leader}}
    return Table(grid or ["." * 16] * 9, groups=groups, **heroes, **foes, **keys)


def band(*hp):
    return {f"imp{row}": foe(f"F{row + 3}", hp=4, current=left) for row, left in enumerate(hp)}


def plans(fight, policy):
    fight.state.round, fight.state.dice = 0, SeededDice(1)
    fight.rules.skip_to(fight.state, FOES)
    return [policy(fight.rules, seed).plan(fight.state.copy()).orders for seed in SEEDS]


def leaves(table, policy=Veteran):
    (answer,) = {any(order.withdraws for order in orders) for orders in plans(table, policy)}
    return answer


@both
@pytest.mark.parametrize("doctrine", ["coward", {"withdraws_below": "99%"}], ids=["coward", "99%"])
def test_nobody_leaves_before_first_blood(policy, doctrine):
    assert not leaves(outmatched(doctrine, band(4, 4)), policy)


@both
def test_the_last_of_a_beaten_band_leave(policy):
    assert leaves(outmatched(None, band(2, 0, 0, 0)), policy)


@pytest.mark.parametrize(
    ("doctrine", "hp", "leader", "expected"),
    [
        ("coward", (0, 4, 4, 4), None, False),
        ("coward", (0, 0, 4, 4), None, True),
        ("soldier", (0, 0, 4, 4), None, False),
        ("soldier", (0, 0, 4, 4), "imp0", True),
        ("soldier", (0, 0, 4, 4), "imp3", False),
        ({"withdraws_below": "99%"}, (3, 4, 4, 4), None, True),
        ("ruthless", (0, 0, 0, 1), "imp0", False),
    ],
)
def test_the_losses_that_a_group_bears_follow_its_doctrine_and_its_leader(doctrine, hp, leader, expected):
    assert leaves(outmatched(doctrine, band(*hp), leader)) == expected


@both
@pytest.mark.parametrize(("doctrine", "yields"), [("soldier", True), ("beast", False)])
def test_the_beaten_with_no_way_out_yield_if_they_are_the_kind(policy, doctrine, yields):
    units = {"ann": hero("C1", hp=12), "imp": foe("D1", hp=10, current=1)}
    table = Table(["." * 6], top={"map": {"exits": ["A1"]}}, groups={"Foes": {"doctrine": doctrine}}, **units)
    for (order,) in plans(table, policy):
        assert (order.surrenders, order.action is None) == (yields, yields)


@both
@pytest.mark.parametrize("column", ["I", "O"], ids=["in reach", "a Rush away"])
def test_a_pack_closes_in_and_stays_there(policy, column):
    table = outmatched("pack", {f"cur{row}": foe(f"{column}{row}", hp=4) for row in (3, 5, 7)})
    for orders in plans(table, policy):
        assert [feet_to_nearest_enemy(table.state, table.state.units[o.unit], o.end) for o in orders] == [CLOSE] * 3


@both
def test_an_outmatched_brute_goes_for_the_hero_on_1_hp(policy):
    units = {"ann": hero("C3"), "bo": hero("C7", current=1), "brute": foe("E5", hp=8)}
    table = Table(groups={"Foes": {"doctrine": None}}, **units)
    assert {orders[0].target for orders in plans(table, policy)} == {table["bo"].index}


@both
@pytest.mark.parametrize(("gap", "hides"), [(7, True), (1, False)])
def test_those_shot_at_across_a_gap_take_cover_unless_they_can_jump_it(policy, gap, hides):
    grid = [row + "x" * gap + "." * (14 - gap) for row in ("......", "..#...", "..#...", "..#...", "......")]
    units = {"ann": hero("T3", weapons=["longbow"]), "thug": foe("E2", hp=10)}
    table = Table(grid, {"x": "chasm"}, groups={"Foes": {"doctrine": "soldier"}}, **units)
    for orders in plans(table, policy):
        assert table.state.board.sees(table["ann"].at, 1, orders[-1].end, 1) != hides


def in_andrus(heroes, foes):
    keys = andrus.encounter(heroes, foes, andrus.FIELD)
    keys["groups"][1]["doctrine"] = "soldier"
    rules = andrus.load(keys)
    return SimpleNamespace(rules=rules, state=rules.new_state())


@both
@pytest.mark.parametrize(("at", "strikes"), [("F5+20", True), ("M5+20", False)])
def test_a_flier_dives_only_to_strike(policy, at, strikes):
    lancer = andrus.one(at, actions=[andrus.SWORD], traits=["flight"])
    for (order,) in plans(in_andrus([swordsman("B5")], lancer), policy):
        assert (order.action is not None, altitude(order.end) < 4) == (strikes, strikes)


@both
def test_nobody_runs_past_a_sword_for_a_slightly_better_target(policy):
    fight = in_andrus([swordsman("E5"), swordsman("I5", hp=14)], swordsman("D5", hp=12))
    assert {orders[0].target for orders in plans(fight, policy)} == {0}
