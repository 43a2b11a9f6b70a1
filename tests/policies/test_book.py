"""The printed procedure."""

import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.scenario import HEROES
from policies.book import Book

BOW = {"name": "Bow", "attack": "ranged", "damage": "d4"}
CLUB = {"name": "Club", "damage": "d4"}


def gap(table, place, name):
    return table.state.board.distance(place, 1, table[name].at, 1)


def test_a_frontliner_goes_close_to_the_nearest_hero_however_tough():
    table = Table(ann=hero("D5", armor="heavy"), bo=hero("C3", current=1), rat=foe("H5"))
    order = table.plan(Book)["rat"]
    assert (order.target, gap(table, order.to, "ann"), order.end) == (table["ann"].index, 5, order.to)


def test_the_first_viable_action_is_taken_not_the_best():
    table = Table(ann=hero(), rat=foe(actions=[CLUB, {"name": "Maul", "damage": "4d6"}]))
    assert table.plan(Book)["rat"].action.name == "Club"


def test_a_frontliner_that_cannot_get_close_moves_up_and_shoots():
    table = Table(ann=hero(), rat=foe("T5", actions=[CLUB, BOW]))
    order = table.plan(Book)["rat"]
    assert (order.action.name, gap(table, order.to, "ann")) == ("Bow", 95 - 30)


def test_with_no_viable_action_it_rushes_to_end_close():
    table = Table(ann=hero(weapons=["longbow"]), brute=foe("L5"))
    order = table.plan(Book)["brute"]
    assert (order.action, order.dash, gap(table, order.end, "ann")) == (None, True, 5)


def test_a_midliner_strikes_and_withdraws_to_near():
    table = Table(ann=hero(), rat=foe("C5", zone="midline", speed=60))
    order = table.plan(Book)["rat"]
    assert gap(table, order.to, "ann") == 5
    assert 5 < gap(table, order.end, "ann") <= 30


def test_a_backliner_and_a_midliner_at_half_hp_keep_far_and_shoot():
    table = Table(
        ann=hero(), rat=foe("C5", zone="backline", actions=[CLUB, BOW]),
        mouse=foe("C6", zone="midline", actions=[CLUB, BOW], current=20),
    )  # fmt: skip
    for order in table.plan(Book).values():
        assert order.action.name == "Bow"
        assert gap(table, order.end, "ann") > 30


@pytest.mark.parametrize("keys", [{"zone": "backline"}, {"zone": "midline", "current": 20}])
def test_a_backliner_with_nothing_to_shoot_goes_in_strikes_and_backs_off(keys):
    table = Table(ann=hero(), rat=foe("D5", **keys))
    order = table.plan(Book)["rat"]
    assert order.action.name == "Hit"
    assert (gap(table, order.to, "ann"), gap(table, order.end, "ann")) == (5, 25)  # 10 ft in, and 20 ft out.


def test_a_backliner_with_nothing_to_shoot_closes_on_a_far_enemy():
    table = Table(grid=["." * 20], ann=hero("A1"), rat=foe("T1", zone="backline"))
    assert gap(table, table.plan(Book)["rat"].end, "ann") == 95 - 60


def test_ties_for_nearest_fall_at_random():
    table = Table(ann=hero("A5"), bo=hero("C5"), rat=foe("B5"))
    table.rules.give_turn(table.state, table["rat"])
    targets = [Book(table.rules, seed).order(table.state, table["rat"]).target for seed in range(200)]
    assert 70 < targets.count(table["ann"].index) < 130


def test_a_hero_makes_its_best_attack_on_the_nearest_foe():
    table = Table(ann=hero(weapons=["club", "flail"]), rat=foe("C5"), mouse=foe("E5", current=1))
    order = table.plan(Book, HEROES)["ann"]
    assert (order.action.name, order.target) == ("Flail", table["rat"].index)


def test_a_broken_group_runs_for_the_exit():
    table = Table(ann=hero(), rat=foe("C5"), top={"map": {"exits": ["T5"]}}, groups={"Foes": {"broken": True}})
    order = table.plan(Book)["rat"]
    assert (order.dash, table.state.board.name(order.end)) == (True, "O5")


def test_a_hero_uses_an_area_only_where_it_catches_no_friend():
    def chosen(friend_at):
        blast = {"name": "Blast", "attack": "cast", "damage": "9d6", "area": "sphere", "extent": 10}
        table = Table(ann=hero(actions=[blast], weapons=["longbow"]), bo=hero(friend_at), rat=foe("H5"))
        return table.plan(Book, HEROES)["ann"].action.name

    assert (chosen("A6"), chosen("G5")) == ("Blast", "Longbow")


@pytest.mark.parametrize(("friends", "chosen"), [({}, "Club"), ({"pup": foe("H5")}, "Rally")])
def test_an_area_that_would_catch_nobody_is_not_viable(friends, chosen):
    rally = {"name": "Rally", "attack": "other", "at": "allies", "area": "aura", "extent": 60, "heal": "d6"}
    table = Table(ann=hero(), rat=foe(actions=[rally, CLUB]), **friends)
    for name in ("rat", *friends):
        table[name].hp -= 1
    assert table.plan(Book)["rat"].action.name == chosen
