"""Enemy attacks land; the Hero rolls. With Stats of 5, every Save passes on 10+."""

import pytest
from icepool import d
from vagabond_fights import Table, foe, hero, passes

BOW = {"attack": "ranged"}


def test_a_passed_defence_stops_a_one_die_attack():
    assert Table(ann=hero(), rat=foe()).mean("rat", "ann") == pytest.approx(0.45 * 3.5)


def test_a_pass_ignores_the_highest_die_and_a_crit_everything():
    full, kept = (4 @ d(6) - 1).clip(0), (d(6).pool(4).lowest(3).sum() - 1).clip(0)
    expected = d(20).map(lambda face: 0 if face == 20 else kept if face >= 10 else full)
    odds = Table(ann=hero(armor="light"), rat=foe(action={"damage": "4d6"})).odds("rat", "ann")
    assert odds == pytest.approx({amount: float(expected.probability(amount)) for amount in expected.outcomes()})


@pytest.mark.parametrize(("damage", "mean"), [("d8+2", 6.5), ("3", 3)])
def test_a_pass_that_leaves_no_die_leaves_no_flat_damage(damage, mean):
    assert Table(ann=hero(), rat=foe(action={"damage": damage})).mean("rat", "ann") == pytest.approx(0.45 * mean)


@pytest.mark.parametrize(("damage", "armor", "mean"), [("2d6", "none", 7), ("d4", "heavy", 0.25)])
def test_armor_applies_to_each_roll_not_to_the_average(damage, armor, mean):
    table = Table(ann=hero(armor=armor, conditions=["incapacitated"]), rat=foe(action={"damage": damage}))
    assert table.mean("rat", "ann") == pytest.approx(mean)


@pytest.mark.parametrize(
    ("keys", "action", "reply"),
    [
        ({"might": 6}, None, "Ann Blocks on 8+."),
        ({"dexterity": 6}, None, "Ann Dodges on 9+."),
        ({"dexterity": 6, "armor": "heavy"}, None, "Ann Blocks on 10+."),
        ({"might": 6}, BOW, "Ann Dodges on 10+."),
        ({"might": 6, "weapons": ["mace", "buckler"]}, BOW, "Ann Blocks on 8+."),
    ],
)
def test_the_hero_takes_the_likelier_of_block_and_dodge(keys, action, reply):
    table = Table(ann=hero(**keys), rat=foe("C5" if action else "B5", action))
    assert table.brief("rat", "ann").reply == reply


def test_heavy_armor_and_no_shield_leaves_only_hindered_defences_against_arrows():
    table = Table(ann=hero(armor="heavy"), rat=foe("C5", BOW))
    assert table.mean("rat", "ann") == pytest.approx((1 - passes(10, -1)) * 1.0)


def test_a_shot_from_close_is_easier_to_dodge():
    assert Table(ann=hero(), rat=foe(action=BOW)).mean("rat", "ann") == pytest.approx((1 - passes(10, 1)) * 3.5)


def test_a_flanked_hero_defends_hindered():
    table = Table(ann=hero(), rat=foe(), mouse=foe("A4"))
    assert table.mean("rat", "ann") == pytest.approx((1 - passes(10, -1)) * 3.5)


def test_a_flanked_foes_attack_is_easier_to_defend():
    table = Table(ann=hero(), bo=hero("A4"), rat=foe())
    assert table.mean("rat", "ann") == pytest.approx((1 - passes(10, 1)) * 3.5)


def test_vulnerable_counts_once_whatever_its_causes():
    table = Table(ann=hero(conditions=["blinded", "restrained"]), rat=foe(conditions=["vulnerable"]), mouse=foe("A4"))
    assert table.mean("rat", "ann") == pytest.approx(0.45 * 3.5)


def test_a_cast_ignores_armor_and_vulnerable_and_its_save_negates():
    bolt = {"attack": "cast", "damage": "2d6", "save": "will"}
    table = Table(ann=hero(armor="heavy", conditions=["vulnerable"]), witch=foe("H5", bolt))
    assert table.mean("witch", "ann") == pytest.approx(0.45 * 7)


def test_a_cast_with_no_save_lands():
    assert Table(ann=hero(), witch=foe("H5", {"attack": "cast"})).mean("witch", "ann") == pytest.approx(3.5)


CLAWS = [
    {"name": "Combo", "combo": ["Claw", "Claw", "Bite"]},
    {"name": "Claw", "damage": "d4"},
    {"name": "Bite", "damage": "d4"},
]


def test_each_attack_of_a_combo_has_its_own_defence_and_armor():
    one = d(20).map(lambda face: 0 if face >= 10 else d(4) - 1)
    odds = Table(ann=hero(armor="light"), cat=foe(actions=CLAWS)).odds("cat", "ann")
    assert odds == pytest.approx({amount: float((3 @ one).probability(amount)) for amount in range(10)})


def test_a_combo_turns_to_another_hero_when_its_target_falls():
    table = Table(ann=hero(current=2), bo=hero("C5"), cat=foe(actions=CLAWS))
    table.do("cat", "ann", rolls=[[1, 1], 4, 1, 3, 1, 2])
    assert (table["ann"].hp, table["bo"].hp) == (0, 35)


def test_a_limited_attack_stays_limited_inside_a_combo():
    actions = [
        {"name": "Both", "combo": ["Fumes", "Hit"]},
        {"name": "Twice", "combo": ["Hit", "Hit"]},
        {"name": "Fumes", "attack": "cast", "damage": "2", "recharge": "Cd8"},
        {"name": "Hit", "damage": "d6"},
    ]
    table = Table(ann=hero(), idol=foe(actions=actions))
    table.do("idol", "ann", "both", rolls=[15])
    assert [table.refusal("idol", "ann", name) == "" for name in ("both", "fumes", "twice")] == [False, False, True]
