"""Ways of moving, Sizes, falls, and what the Move can buy."""

import pytest
from vagabond_fights import Table, foe, hero, passes

CLIFF = ["..^^......"] * 3
HIGH = {"^": {"terrain": "floor", "height": 20}}
SHOVE = {"attack": "cast", "damage": "0", "riders": [{"do": "push 10"}]}


def common(table, name, action, end=None):
    """An order for one of the Actions that everyone has."""
    order = table.order(name, end=end)
    order.action = next(one for one in table[name].creature.options if one.name == action)
    order.target = order.unit
    return order


def feet(table, name, to):
    table.order(name)
    return table.rules.routes(table.state, table[name], True).cost(table.place(to))


@pytest.mark.parametrize(("end", "legal"), [("D1", True), ("E1", False)])
def test_a_jump_leaps_half_the_speed(end, legal):
    table = Table([".__......"], {"_": "chasm"}, ann=hero("A1"), imp=foe("I1"))
    assert table.refusal("ann", to=end) != ""
    order = common(table, "ann", "Jump", end)
    assert (table.rules.refusal(table.state, order) == "") == legal
    if legal:
        table.rules.apply(table.state, order)
        assert table.where("ann") == end


def test_a_held_action_strikes_the_first_enemy_to_come_close():
    table = Table(ann=hero(), imp=foe("E5"), rat=foe("E4"))
    table.rules.apply(table.state, common(table, "ann", "Hold"))
    table.advance()
    table.do("imp", to="B5", rolls=[15, 4])
    table.do("rat", to="B4")
    assert (table["imp"].hp, table["rat"].hp) == (36, 40)


def test_a_held_action_lapses_at_the_holders_next_turn():
    table = Table(ann=hero(), imp=foe("E5"))
    table.rules.apply(table.state, common(table, "ann", "Hold"))
    for _ in range(3):
        table.advance()
    assert table.do("imp", to="B5") == []


def test_leaving_reach_draws_no_attack():
    assert Table(ann=hero(), imp=foe()).do("imp", to="G5") == []


def test_swapping_weapons_to_attack_costs_the_move():
    table = Table(ann=hero(weapons=["greatclub", "crossbow"]), imp=foe("H5"))
    assert table.refusal("ann", "imp", "crossbow", to="B5") != ""
    assert table.refusal("ann", "imp", "crossbow", end="B5") != ""
    table.do("ann", "imp", "crossbow", rolls=[2])
    table.advance()
    table.advance()
    assert table.refusal("ann", "imp", "crossbow", to="B5") == ""


def test_an_ability_bought_with_the_move_leaves_the_action():
    actions = [
        {"name": "Jab", "attack": "cast", "damage": "1", "cost": "move"},
        {"name": "Zap", "attack": "cast", "damage": "2"},
    ]
    table = Table(ann=hero(), imp=foe(actions=actions))
    assert table.refusal("imp", "ann", "Jab", to="C5") != ""
    table.do("imp", "ann", "Jab")
    assert table.refusal("imp", "ann", "Jab") != ""
    assert table.refusal("imp", to="C5") != ""
    table.do("imp", "ann", "Zap")
    assert table["ann"].hp == 37


@pytest.mark.parametrize(("size", "passes_through"), [("medium", False), ("large", False), ("huge", True)])
def test_only_a_being_two_sizes_larger_passes_through_a_foe(size, passes_through):
    wall = {f"h{row}": hero(f"E{row}") for row in (1, 2, 3)}
    table = Table(["." * 10] * 3, imp=foe("A1", size=size), **wall)
    assert (table.refusal("imp", to="F1") == "") == passes_through


def test_an_allys_square_can_be_crossed_but_not_ended_in():
    table = Table(["." * 8], ann=hero("A1"), bo=hero("B1"), imp=foe("H1"))
    assert (table.refusal("ann", to="C1"), table.refusal("ann", to="B1")) == ("", "that place is taken")


def test_a_slippery_being_passes_through_anyone():
    table = Table(["." * 8], ann=hero("B1"), imp=foe("A1", knacks="slippery"))
    assert table.refusal("imp", to="C1") == ""


@pytest.mark.parametrize(("keys", "cost"), [({}, 30), ({"swim": 30}, 15)])
def test_a_swimmer_crosses_water_at_full_speed(keys, cost):
    assert feet(Table(["~~~~..."], ann=hero("G1"), imp=foe("A1", **keys)), "imp", "D1") == cost


def test_a_climb_costs_double_without_a_climb_speed():
    costs = [
        feet(Table(CLIFF, HIGH, ann=hero("J1"), imp=foe("B2", **keys)), "imp", "C2") for keys in ({}, {"climb": 30})
    ]
    assert costs == [40, 20]


@pytest.mark.parametrize(("climb", "edge"), [(0, 1), (30, 0)])
def test_a_climber_with_no_climb_speed_is_vulnerable(climb, edge):
    table = Table(["r......"], {"r": "rigging"}, ann=hero("G1", weapons=["crossbow"]), imp=foe("A1", climb=climb))
    assert table.mean("ann", "imp") == pytest.approx(passes(10, edge) * 3.5 + 0.25)


def test_a_flier_crosses_any_ground_at_full_speed_and_out_of_reach():
    table = Table([".:~_...."], {"_": "chasm"}, ann=hero("F1"), imp=foe("A1", fly=30))
    assert feet(table, "imp", "E1") == 20
    table.do("imp", to="E1+20")
    assert "ft away" in table.refusal("ann", "imp")


@pytest.mark.parametrize(("height", "dice"), [(10, "d6"), (30, "3d6"), (250, "20d6")])
def test_a_fall_deals_a_d6_for_each_ten_feet_up_to_twenty_and_lands_prone(height, dice):
    trip = {"attack": "cast", "damage": "0", "riders": [{"do": "prone"}]}
    table = Table(seer=foe("A5", trip, side="heroes"), imp=foe(f"C5+{height}", fly=30, hp=200, armor=3))
    assert table.do("seer", "imp", rolls=[20 if height > 30 else 5]) == [dice]
    assert (table.where("imp"), table.statuses("imp")) == ("C5", {"prone"})
    assert table["imp"].hp == (180 if height > 30 else 195)


@pytest.mark.parametrize(("row", "end"), [(".....", "D1"), ("...#.", "C1"), ("..#..", "B1")])
def test_a_push_goes_straight_back_until_something_stops_it(row, end):
    table = Table([row], imp=foe("A1", SHOVE), ann=hero("B1"))
    table.do("imp", "ann")
    assert table.where("ann") == end


def test_a_push_over_a_ledge_is_a_fall():
    table = Table(CLIFF, HIGH, imp=foe("C2", SHOVE), ann=hero("D2"))
    assert table.do("imp", "ann", rolls=[7]) == ["2d6"]
    assert (table.where("ann"), table["ann"].hp, table.statuses("ann")) == ("E2", 33, {"prone"})


def test_a_push_into_a_chasm_kills():
    table = Table([".._."], {"_": "chasm"}, imp=foe("A1", SHOVE), ann=hero("B1"))
    table.do("imp", "ann")
    assert table["ann"].out


def test_speed_refreshes_each_turn():
    table = Table(ann=hero(), imp=foe("T1"))
    table.do("ann", to="G5")
    table.advance()
    table.advance()
    assert table.refusal("ann", to="M5") == ""
