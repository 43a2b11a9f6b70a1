"""Being held, getting free, and what holding costs."""

import pytest
from vagabond_fights import Table, foe, hero

from encounters.vagabond.rules.statuses import add_mark

GRAB = {"riders": [{"do": {"status": "restrained", "for": "held"}}]}


def held(**keys):
    table = Table(ann=hero("E5"), imp=foe("F5", GRAB, **keys))
    table.do("imp", "ann", rolls=[9, 3])
    return table


def escape(table, name, rolls, end=None):
    order = table.order(name, end=end)
    order.action = next(one for one in table[name].creature.options if one.name == "Escape")
    order.target = order.unit
    refusal = table.rules.refusal(table.state, order)
    return refusal or table.rolling(rolls, lambda: table.rules.apply(table.state, order))


def test_an_enemys_melee_attack_restrains_unless_the_hero_saves():
    assert held().statuses("ann") == {"restrained"}
    table = Table(ann=hero(), imp=foe(action=GRAB))
    table.do("imp", "ann", rolls=[10])
    assert table.statuses("ann") == set()


@pytest.mark.parametrize(("d20", "end"), [(9, "E5"), (10, "B5")])
def test_a_hero_escapes_with_an_action_and_a_save_and_regains_half_its_speed(d20, end):
    table = held()
    assert escape(table, "ann", [], "A5") == "it cannot move on that far"
    escape(table, "ann", [d20], "B5")
    assert (table.where("ann"), "restrained" in table.statuses("ann")) == (end, d20 == 9)
    assert not table["ann"].ready


@pytest.mark.parametrize(("d20", "is_free"), [(11, True), (12, False)])
def test_an_enemy_escapes_unless_the_hero_passes_a_brawl_check(d20, is_free):
    """Might 4, trained in Brawl, is 12+."""
    table = Table(ann=hero(might=4), imp=foe(action=GRAB))
    add_mark(table.state, table["imp"], table.action("imp").riders[0].effects[0].lasting, table["ann"])
    assert escape(table, "imp", [d20]) == ["d20 against 12"]
    assert (table.statuses("imp") == set()) == is_free


@pytest.mark.parametrize(("heft", "far", "too_far"), [("medium", "I5", "J5"), ("large", "L5", "M5")])
def test_holding_halves_speed_unless_the_target_is_smaller(heft, far, too_far):
    table = held(heft=heft)
    assert table.refusal("imp", to=too_far) != ""
    table.do("imp", to=far)
    assert table.state.distance(table["ann"], table["imp"]) == 5
    assert table.statuses("ann") == {"restrained"}


def test_a_grapple_ends_when_the_holder_dies():
    table = Table(ann=hero(), imp=foe(action=GRAB, hp=1), rat=foe("T1"))
    table.do("imp", "ann", rolls=[9, 3])
    table.do("ann", "imp", rolls=[[19, 1], 3])
    assert table.statuses("ann") == set()


@pytest.mark.parametrize("effect", ["push 15", {"status": "paralyzed"}])
def test_a_grapple_ends_when_the_holder_is_pushed_away_or_incapacitated(effect):
    spell = {"attack": "cast", "damage": "0", "riders": [{"do": effect}]}
    table = Table(ann=hero("E5"), imp=foe("F5", GRAB), seer=foe("A5", spell, side="heroes"))
    table.do("imp", "ann", rolls=[9, 3])
    table.do("seer", "imp")
    assert (table.where("ann"), table.statuses("ann")) == ("E5", set())
