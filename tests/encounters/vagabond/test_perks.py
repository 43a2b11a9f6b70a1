import pytest
from vagabond_fights import Table, foe, hero, passes

from encounters.files.errors import InputError
from encounters.files.vagabond.heroes.features import names_in

FAVORED = passes(10, 1)


def duel(perk, enemy=None, others=None, **keys):
    return Table(h=hero(perks=perk, **keys), f=enemy or foe(), **(others or {}))


def test_every_perk_and_item_builds():
    perks = names_in("perks")
    for start in range(0, len(perks), 40):
        sheet = duel(perks[start : start + 40], items=names_in("items"))["h"].sheet
        assert not [note for note in sheet.unmodelled if note.startswith(("Perk:", "Item:"))]


@pytest.mark.parametrize(
    ("perk", "weapon", "at", "mean"),
    [
        ("Marksmanship", "crossbow", "E5", 0.55 * 4.5 + 0.25),
        ("Akimbo Trigger", "crossbow", "B5", 0.55 * 3.5 + 0.25),
        ("Steady Aim", "crossbow", "B5", FAVORED * 3.5 + 0.25),
        ("Ambusher", "mace", "B5", FAVORED * 3.5 + 0.25),
        ("Heavy Arms", "greatclub", "B5", 0.55 * 4.5 * 8 / 7 + 0.25),
        ("Heavy Arms", "mace", "B5", 0.55 * 3.5 + 0.25),
    ],
)
def test_perks_that_change_an_attack(perk, weapon, at, mean):
    assert duel(perk, foe(at), weapons=[weapon]).mean("h", "f") == pytest.approx(mean)


def test_strategist_needs_an_ally_beside_the_target():
    table = duel("Strategist", foe("E5"), {"pal": hero("F5")}, weapons=["crossbow"])
    assert table.mean("h", "f") == pytest.approx(FAVORED * 3.5 + 0.25)


def test_tough_stacks_and_skirmisher_needs_light_armour():
    assert duel("Tough, Tough", level=2, hp=None)["h"].hp == 14
    assert [duel("Skirmisher", armor=armor)["h"].sheet.speed for armor in ("light", "medium")] == [35, 30]


def test_check_hook_strikes_once_a_round():
    table = duel("Check Hook", weapons=["gauntlet"])
    table.do("f", "h", rolls=[10, 4, 15])
    table.do("f", "h", rolls=[15])
    assert table["f"].hp == 36


def test_interceptor_strikes_only_one_that_leaves():
    table = duel("Interceptor")
    table.do("f", to="B4")
    table.do("f", to="E4", rolls=[10, 5])
    assert (table["f"].hp, table.where("f")) == (35, "E4")


def test_sentinel_stops_the_move():
    table = duel("Interceptor, Sentinel")
    table.do("f", to="E5", rolls=[10, 5])
    assert table.where("f") == "B5"


def test_guardian_angel_spends_luck_to_strike_and_favor_the_ally():
    table = duel("Guardian Angel", foe("E5"), {"pal": hero("F5")}, weapons=["crossbow"])
    table.state.spending_sides = 1
    asked = table.do("f", "pal", rolls=[10, 6, [6, 4]])
    assert (table["h"].luck, table["f"].hp, asked[-1]) == (4, 34, "d20 + d6 against 10")


def test_protector_blocks_for_an_ally_who_fails():
    table = duel("Protector", foe(size="huge"), {"pal": hero("A6")})
    table.do("f", "pal", rolls=[2, 10])
    assert table["pal"].hp == 40
    table.do("f", "pal", rolls=[2, 9, 6])
    assert table["pal"].hp == 34


def test_duelist_dodges_with_favor_one_on_one_with_two_weapons():
    assert duel("Duelist", weapons=["mace", "dagger"]).mean("f", "h") == pytest.approx((1 - FAVORED) * 3.5)
    assert duel("Duelist").mean("f", "h") == pytest.approx(0.45 * 3.5)


def test_situational_awareness_ignores_a_flank():
    assert duel("Situational Awareness", others={"g": foe("B6")}).mean("f", "h") == pytest.approx(0.45 * 3.5)


def test_panache_favors_the_next_defence_only():
    table = duel("Panache")
    table.do("h", "f", rolls=[10, 1])
    assert table.do("f", "h", rolls=[[9, 1]]) == ["d20 + d6 against 10"]
    assert table.do("f", "h", rolls=[10]) == ["d20 against 10"]


def test_perfect_parry_exposes_the_attacker():
    table = duel("Perfect Parry")
    table.do("f", "h", rolls=[20, [1, 1]])
    assert table.statuses("f") == {"vulnerable"}


def test_second_wind_has_one_use_by_action_or_move():
    table = duel("Second Wind", current=10)
    table.do("h", "h", "Second Wind (skip)", rolls=[3])
    assert (table["h"].hp, table["h"].actions) == (18, 1)
    assert table.refusal("h", "h", "Second Wind")


def test_combat_medic_tends_each_patient_once():
    table = duel("Combat Medic", others={"pal": hero("A6", current=10)})
    table.do("h", "pal", "Combat Medic", rolls=[2])
    assert table["pal"].hp == 17
    assert table.refusal("h", "pal", "Combat Medic")


def test_provoker_needs_no_roll():
    table = duel("Provoker")
    table.do("h", "f", "Provoker")
    assert table.mean("f", "h") == pytest.approx((1 - FAVORED) * 3.5)


def test_sharpshooter_trades_the_move_for_a_crit():
    table = duel("Sharpshooter", foe("E5"), weapons=["crossbow"])
    table.do("h", "h", "Sharpshooter")
    assert table.mean("h", "f") == pytest.approx(0.55 * 3.5 + 0.5)


def test_deft_hands_uses_an_item_for_the_move():
    table = duel("Deft Hands", items="healing potion", current=10)
    table.do("h", "h", "Healing Potion (skip)", rolls=[3])
    assert (table["h"].hp, table["h"].actions) == (14, 1)


def test_spin_to_win_cleaves_everyone_in_reach():
    table = duel("Spin-to-Win", others={"g": foe("B6"), "k": foe("B4")}, weapons=["greataxe"])
    table.do("h", "f", rolls=[[18, 1], 8])
    assert [table[name].hp for name in "fgk"] == [32, 36, 36]


def test_what_is_not_played_is_listed_and_a_near_miss_is_an_error():
    assert duel("Master Chef, Mesmer, Goose Caller")["h"].sheet.unmodelled == [
        "Perk: Goose Caller",
        "Mesmer: not played",
    ]
    with pytest.raises(InputError, match='Did you mean "Interceptor"'):
        duel("Intercepter")
