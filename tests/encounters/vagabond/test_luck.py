"""Luck, Plot Armor, and the Action that a Crit on a defence gives."""

import pytest
from vagabond_fights import Table, foe, hero

PLOT_ARMOR = {"rules": {"plot_armor": True}}
BOLT = {"attack": "cast", "damage": "9"}


def test_luck_rerolls_a_failed_defence_against_a_deadly_blow():
    table = Table(ann=hero(current=3), imp=foe())
    table.state.spending_sides = 1
    table.do("imp", "ann", rolls=[2, 15])
    assert (table["ann"].hp, table["ann"].luck) == (3, 4)


def test_luck_is_kept_when_the_blow_is_slight():
    table = Table(ann=hero(), imp=foe())
    table.state.spending_sides = 1
    table.do("imp", "ann", rolls=[2, 4])
    assert (table["ann"].hp, table["ann"].luck) == (36, 5)


def test_a_hero_dies_at_zero_hp():
    table = Table(ann=hero(current=3), imp=foe(action=BOLT))
    table.do("imp", "ann")
    assert table["ann"].out


def test_plot_armor_spends_a_luck_to_regain_a_d6_once_a_round():
    table = Table(top=PLOT_ARMOR, ann=hero(current=3), imp=foe(action=BOLT))
    assert table.do("imp", "ann", rolls=[4]) == ["d6"]
    assert (table["ann"].hp, table["ann"].luck, table["ann"].out) == (4, 4, 0)
    table.do("imp", "ann")
    assert table["ann"].out


def test_plot_armor_needs_luck():
    table = Table(top=PLOT_ARMOR, ann=hero(current=3), imp=foe(action=BOLT))
    table["ann"].luck = 0
    table.do("imp", "ann")
    assert table["ann"].out


def test_a_crit_on_a_defence_strikes_back_at_once():
    table = Table(ann=hero(), imp=foe(action={"damage": "4d6"}))
    table.do("imp", "ann", rolls=[20, 12, 5])
    assert (table["ann"].hp, table["imp"].hp) == (40, 35)


@pytest.mark.parametrize(("d20", "actions"), [(19, 1), (20, 2)])
def test_a_crit_with_nobody_in_reach_adds_an_action_to_the_next_turn(d20, actions):
    table = Table(ann=hero(), imp=foe("H5", {"attack": "ranged"}))
    table.advance()
    table.do("imp", "ann", rolls=[d20])
    table.advance()
    assert table["ann"].actions == actions
