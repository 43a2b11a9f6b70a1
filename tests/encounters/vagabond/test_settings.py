"""The settings under `rules:`, the order of play, and Threat Level."""

import pytest
from vagabond_fights import Table, foe, hero, passes


def ready(table):
    return [unit.id for unit in table.state.units if unit.ready]


@pytest.mark.parametrize(("order", "turns"), [("rotation", ["ann", "bo", "cy"]), ("initiative", ["bo", "cy", "ann"])])
def test_rotation_goes_as_listed_and_initiative_from_the_lowest_reflex_difficulty(order, turns):
    party = {"ann": hero("A1", dexterity=3), "bo": hero("A2", dexterity=7), "cy": hero("A3")}
    table = Table(top={"rules": {"hero_order": order}}, imp=foe("T1"), **party)
    table.begin()
    for name in turns:
        assert ready(table) == [name]
        table.do(name)
    assert ready(table) == []


def test_each_of_several_groups_has_its_own_turn():
    table = Table(imp=foe("T1"), ann=hero(), rat=foe("T2", group="Rats"), bo=hero("A1", group="Scouts"))
    table.begin()
    seen = []
    for _ in range(5):
        seen.append((table.state.round, *ready(table)))
        table.advance()
    assert seen == [(1, "ann"), (1, "bo"), (1, "imp"), (1, "rat"), (2, "ann")]


def test_a_surprised_hero_who_fails_detect_loses_the_first_turn():
    """Awareness 5, untrained, is 15+."""
    table = Table(top={"rules": {"surprised": True}}, ann=hero(), bo=hero("A1"), imp=foe("T1"))
    table.begin([14, 15])
    assert ready(table) == ["bo"]
    table.advance()
    table.advance()
    assert ready(table) == ["ann", "bo"]


@pytest.mark.parametrize(("diagonals", "far", "too_far"), [("even", "G7", "H8"), ("alternating", "E5", "F6")])
def test_diagonals(diagonals, far, too_far):
    table = Table(top={"rules": {"diagonals": diagonals}}, ann=hero("A1"), imp=foe("T1"))
    assert (table.refusal("ann", to=far), table.refusal("ann", to=too_far)) == ("", "it cannot get there")


@pytest.mark.parametrize(("cleave", "left"), [("full-and-half", (33, 37)), ("half-each", (37, 37))])
def test_cleave(cleave, left):
    table = Table(top={"rules": {"cleave": cleave}}, ann=hero(weapons=["battleaxe"]), imp=foe(), rat=foe("A4"))
    table.do("ann", "imp", rolls=[[19, 1], 7])
    assert (table["imp"].hp, table["rat"].hp) == left


def test_flat_damage_is_the_mean_rounded_down_less_one_dies_share_on_a_pass():
    table = Table(top={"rules": {"flat_damage": True}}, ann=hero(), imp=foe(action={"damage": "3d6"}))
    assert table.odds("imp", "ann") == pytest.approx({10: 0.45, 6: 0.5, 0: 0.05})
    assert table.mean("ann", "imp") == pytest.approx(passes(10) * 3.5 + 0.25)


def test_threat_level_comes_from_armor_hp_and_the_best_combo():
    """(2 x 2 + 40 / 10) / 4 + (2 x 4.5) / 6."""
    actions = [{"name": "Rend", "combo": ["Claw", "Claw"]}, {"name": "Claw", "damage": "d8"}]
    table = Table(ann=hero(), imp=foe(armor=2, actions=actions), rat=foe("T1", threat_level=7))
    assert (table["imp"].creature.threat_level, table["rat"].creature.threat_level) == (3.5, 7)
