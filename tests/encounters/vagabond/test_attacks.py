"""A Hero's attacks. With a Stat of 5 and Training, 10-19 hits and 20 Crits for 5 more."""

import pytest
from icepool import d
from vagabond_fights import Table, foe, hero, passes


def test_an_attack_is_a_check_against_the_heros_own_difficulty():
    assert Table(ann=hero(), rat=foe()).mean("ann", "rat") == pytest.approx(0.55 * 3.5 + 0.05 * 5)


def test_an_untrained_attack_counts_the_stat_once():
    assert Table(ann=hero(trained=[]), rat=foe()).mean("ann", "rat") == pytest.approx(0.30 * 3.5 + 0.05 * 5)


def test_the_whole_distribution_agrees_with_icepool():
    hit, crit = (d(8) - 2).clip(0), 2 @ d(8) + 5 - 2
    expected = d(20).map(lambda face: crit if face == 20 else hit if face >= 10 else 0)
    odds = Table(ann=hero(weapons=["flail"]), rat=foe(armor=2)).odds("ann", "rat")
    assert odds == pytest.approx({amount: float(expected.probability(amount)) for amount in expected.outcomes()})


def test_keen_crits_on_19():
    table = Table(ann=hero(weapons=["shortsword"]), rat=foe())
    assert table.mean("ann", "rat") == pytest.approx(0.55 * 3.5 + 0.10 * 5)


def test_brutal_adds_a_die_on_a_crit():
    table = Table(ann=hero(weapons=["flail"]), rat=foe())
    assert table.do("ann", "rat", rolls=[20, 16]) == ["d20 against 10", "2d8"]
    assert table["rat"].hp == 40 - 21


@pytest.mark.parametrize(("weapons", "die"), [(["morningstar"], "d8"), (["morningstar", "buckler"], "d6")])
def test_versatile_is_a_size_larger_in_two_hands(weapons, die):
    assert Table(ann=hero(weapons=weapons), rat=foe()).brief("ann", "rat").dice == die


def test_finesse_may_use_dexterity():
    table = Table(ann=hero(might=2, dexterity=7, trained=["finesse"], weapons=["staff"]), rat=foe())
    assert table.mean("ann", "rat") == pytest.approx(0.75 * 3.5 + 0.05 * 7)


def test_cleave_deals_half_to_a_second_target_as_well():
    table = Table(ann=hero(weapons=["poleblade"]), rat=foe(), mouse=foe("C5", armor=1))
    table.do("ann", "rat", rolls=[12, 7])
    assert (table["rat"].hp, table["mouse"].hp) == (40 - 7, 40 - 2)


@pytest.mark.parametrize(
    ("weapon", "at", "legal"),
    [("mace", "C5", False), ("pike", "C5", True), ("pike", "D5", False), ("shotgun", "G5", True),
     ("shotgun", "H5", False), ("longbow", "T5", True)],
)  # fmt: skip
def test_reach(weapon, at, legal):
    assert (Table(ann=hero(weapons=[weapon]), rat=foe(at)).refusal("ann", "rat") == "") == legal


@pytest.mark.parametrize(("at", "edge"), [("B5", -1), ("C5", 0)])
def test_ranged_at_close_is_hindered(at, edge):
    table = Table(ann=hero(weapons=["crossbow"]), rat=foe(at))
    assert table.mean("ann", "rat") == pytest.approx(passes(10, edge) * 3.5 + 0.05 * 5)


@pytest.mark.parametrize(("at", "edge"), [("G5", 0), ("H5", -1)])
def test_thrown_goes_near_freely_and_far_with_hinder(at, edge):
    table = Table(ann=hero(weapons=["javelin"]), rat=foe(at))
    assert table.mean("ann", "rat", "javelin (thrown)") == pytest.approx(passes(10, edge) * 2.5 + 0.05 * 5)


def test_a_crit_passes_however_hindered():
    table = Table(ann=hero(awareness=2, trained=[], weapons=["crossbow"]), rat=foe())
    table.do("ann", "rat", rolls=[[20, 6], 1])
    assert table["rat"].hp == 40 - 3


@pytest.mark.parametrize(("size", "edge"), [("medium", 1), ("large", 1), ("huge", 0)])
def test_two_allies_close_flank_a_foe_up_to_one_size_larger(size, edge):
    table = Table(ann=hero(), bo=hero("A4"), rat=foe(size=size))
    assert table.mean("ann", "rat") == pytest.approx(passes(10, edge) * 3.5 + 0.05 * 5)


def test_an_archer_gains_from_a_flank_too():
    table = Table(ann=hero("H5", weapons=["crossbow"]), bo=hero("A4"), cy=hero("A5"), rat=foe())
    assert table.mean("ann", "rat") == pytest.approx(passes(10, 1) * 3.5 + 0.05 * 5)


def test_favor_and_hinder_cancel_one_for_one():
    table = Table(ann=hero(weapons=["crossbow"]), rat=foe(conditions=["vulnerable"]))
    assert table.mean("ann", "rat") == pytest.approx(passes(10) * 3.5 + 0.05 * 5)


def test_a_flanked_hero_attacks_hindered():
    table = Table(ann=hero(), rat=foe(), mouse=foe("A4"))
    assert table.mean("ann", "rat") == pytest.approx(passes(10, -1) * 3.5 + 0.05 * 5)


def test_a_wall_blocks_a_shot():
    table = Table(grid=[".#."], ann=hero("A1", weapons=["longbow"]), rat=foe("C1"))
    assert table.refusal("ann", "rat") == "the target is out of sight"


def test_weak_adds_a_die_and_passes_armor_and_immunity():
    table = Table(ann=hero(), bones=foe(armor=3, weak=["blunt"], immune=["physical"]))
    assert table.mean("ann", "bones") == pytest.approx(0.55 * 7 + 0.05 * 5)


def test_immunity_to_weapons_stops_them_all():
    assert Table(ann=hero(), ghost=foe(immune=["physical"])).odds("ann", "ghost") == pytest.approx({0: 1})
