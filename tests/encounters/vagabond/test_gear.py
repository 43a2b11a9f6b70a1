import pytest
from vagabond_fights import Table, foe, hero, passes

from encounters.files.errors import InputError
from encounters.files.vagabond.gear import WEAPONS


def names(table, unit="h"):
    return [action.name for action in table[unit].creature.actions]


def duel(enemy=None, **keys):
    return Table(h=hero(**keys), f=enemy or foe())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Whip, chain", "Chain Whip"),
        (["Crossbow", "light"], "Light Crossbow"),
        (["Garotte wire"], "Garrote"),
        (["Shotgun, sawed-off"], "Sawed-off Shotgun"),
        (["Bottle, glass"], "Bottle"),
        (["DAGGER (Thrown)"], "Dagger"),
    ],
)
def test_a_weapon_is_known_as_people_write_it(written, name):
    assert names(duel(weapons=written))[0] == name


def test_a_comma_still_parts_two_weapons():
    assert names(duel(weapons="longbow, light hammer"))[:2] == ["Longbow", "Light Hammer"]


def test_two_unlike_weapons_of_one_name_are_both_kept():
    assert names(duel(weapons=["mace", {"is": "mace", "material": "silver"}]))[:2] == ["Mace", "Mace 2"]


def test_each_weapon_is_an_action_of_its_name():
    assert [names(duel(weapons=[name]))[0] for name in WEAPONS] == list(WEAPONS)


@pytest.mark.parametrize(
    ("weapon", "mean"),
    [
        ("mace", 0.55 * 3.5 + 0.05 * 5),
        ("shortsword", 0.55 * 3.5 + 0.10 * 5),
        ("flail", 0.55 * 4.5 + 0.05 * (5 + 4.5)),
        ("morningstar", 0.55 * 4.5 + 0.05 * 5),
        ({"is": "mace", "crude": True}, 0.55 * 2.5 + 0.05 * 5),
        ({"is": "mace", "oversized": 2}, 0.55 * 10.5 + 0.05 * 5),
        ({"is": "mace", "material": "adamant", "relic": 2}, 0.55 * 6.5 + 0.05 * 5),
        ({"name": "Bone Saw", "damage": "2d4", "properties": "keen"}, 0.55 * 5 + 0.10 * 5),
    ],
)
def test_weapon_damage(weapon, mean):
    assert duel(weapons=[weapon]).mean("h", "f") == pytest.approx(mean)


def test_a_crude_weapon_may_use_craft():
    table = duel(weapons=[{"is": "club", "crude": True}], trained=["craft"], reason=7)
    assert table.action("h").difficulty == 6


def test_silver_and_relics_get_past_immunity_to_weapons():
    ghoul = foe(immune="physical", weak="silver")
    assert duel(ghoul).mean("h", "f") == 0
    assert duel(ghoul, weapons=[{"is": "mace", "relic": 0}]).mean("h", "f") == pytest.approx(2.175)
    assert duel(ghoul, weapons=[{"is": "mace", "material": "silver"}]).mean("h", "f") == pytest.approx(0.55 * 7 + 0.25)


def test_a_fixed_damage_type_can_be_resisted():
    assert duel(foe(immune="blunt")).mean("h", "f") > 0
    assert duel(foe(immune="blunt"), weapons=[{"is": "mace", "type": "blunt"}]).mean("h", "f") == 0


def test_armour_materials():
    assert duel(armor={"is": "Medium Armor", "material": "adamant", "relic": 1})["h"].sheet.armor == 4
    bolt = foe(action={"attack": "cast", "damage": "5"})
    assert duel(bolt, armor="medium").mean("f", "h") == 5
    assert duel(bolt, armor={"is": "medium", "material": "orichalcum"}).mean("f", "h") == 3


def test_too_little_might_for_the_armour_restrains():
    assert duel(armor="heavy", might=4).statuses("h") == {"restrained"}


def test_the_off_hand_attack_is_the_weaker_weapon_and_costs_the_move():
    table = duel(weapons=["dagger", "mace"])
    table.do("h", "f", "Dagger (off-hand)", rolls=[12, 3])
    assert table.refusal("h", "f", "Mace", to="A4")
    table.do("h", "f", "Mace", rolls=[12, 6])
    assert table["f"].hp == 31


def test_a_grapple_holds_on_a_passed_brawl_check():
    table = duel(weapons=["gauntlet"])
    table.do("h", "f", "Grapple", rolls=[9])
    assert table.statuses("f") == set()
    table.do("h", "f", "Grapple", rolls=[10])
    assert table.statuses("f") == {"restrained"}


def test_a_net_grapples_and_a_mace_cannot():
    table = duel(weapons=["net"])
    table.do("h", "f", "Net", rolls=[10])
    assert table.statuses("f") == {"restrained"}
    assert names(duel()) == ["Mace"]


def test_a_shove_knocks_prone_or_pushes_and_not_the_larger():
    table = duel(weapons=["standard shield"])
    table.do("h", "f", "Shove (push)", rolls=[10])
    assert table.where("f") == "C5"
    table.do("h", "f", "Shove", to="B5", rolls=[10])
    assert table.statuses("f") == {"prone"}
    assert duel(foe(size="large"), weapons=["standard shield"]).refusal("h", "f", "Shove")


def test_a_swap_by_action_leaves_the_move():
    table = duel(weapons=["greatsword", "longbow"])
    table.do("h", "h", "Swap to Longbow", to="A2")
    assert (table["h"].grip, table["h"].actions, table.where("h")) == (2, 0, "A2")


def test_potions_run_out():
    table = duel(items=["Potion, Healing I", "1 healing potion"], current=10)
    table.do("h", "h", "Healing Potion", rolls=[4])
    table.do("h", "h", "Healing Potion", rolls=[1])
    assert table["h"].hp == 17
    assert table.refusal("h", "h", "Healing Potion")


def test_alchemists_fire_burns():
    table = duel(foe("D5"), items="Alchemist's Fire")
    table.do("h", "f", "Alchemist's Fire", rolls=[10, 7])
    assert (table["f"].hp, table.statuses("f")) == (33, {"burning"})


def test_a_torch_lets_a_hero_see():
    def mean(**keys):
        return Table(top={"scene": {"light": "dark"}}, h=hero(**keys), f=foe(knacks="darksight")).mean("h", "f")

    assert mean() == pytest.approx(passes(10, -1) * 3.5 + 0.25)
    assert mean(items="torch") == pytest.approx(2.175)


def test_a_hero_starts_with_what_its_block_says_is_left():
    being = duel(**{"class": "wizard"}, level=2, mana=3, fatigue=2, studied=1)["h"]
    assert (being.mana, being.sheet.mana, being.fatigue, being.studied) == (3, 8, 2, 1)
    being = Table(h={"at": "A5", "class": "rogue", "luck": 1}, f=foe())["h"]
    assert (being.luck, being.sheet.luck) == (1, 5)


def test_a_heros_own_attack_uses_its_skill():
    assert duel(actions=[{"name": "Kick", "damage": "d6"}]).mean("h", "f", "Kick") == pytest.approx(2.175)


@pytest.mark.parametrize(("size", "mean"), [("medium", 3.5), ("large", 3.5), ("huge", 10.5), ("giant", 14)])
def test_an_enemys_weapon_is_oversized_by_its_size(size, mean):
    table = duel(foe(size=size, actions=[{"weapon": "mace"}]), conditions=["incapacitated"])
    assert table.mean("f", "h", "Mace") == pytest.approx(mean)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"weapons": ["longswrd"]}, 'Did you mean "Longsword"'),
        ({"weapons": [{"damage": "d6"}]}, '"name" is missing'),
        ({"weapons": [{"crude": True}]}, 'needs "is"'),
        ({"weapons": [{"is": "mace", "damage": "100d6", "oversized": 1}]}, "from 1 to 100 dice"),
        ({"armor": "hevy"}, 'Did you mean "heavy"'),
        ({"class": "wizard", "mana": 9}, "at most 4"),
        ({"actions": [{"name": "Both", "combo": ["Mace", "Kick"]}]}, '"Kick"'),
    ],
)
def test_bad_gear_is_named(keys, message):
    with pytest.raises(InputError, match=message):
        duel(**keys)
