import pytest
from vagabond_casters import cast, casting, next_round
from vagabond_fights import foe, hero

PASS, FAIL, CRIT = 10, 9, 20


def test_armor_does_nothing_against_a_spell():
    table = casting("Zap", orc=foe("B5", armor=2))
    assert table.mean("mage", "orc", "Zap") == pytest.approx(0.55 * 3.5 + 0.05 * 5)
    forecast = table.rules.forecast(
        table.state, table["mage"], table.action("mage", "Zap"), table["mage"].at, 0, table["orc"]
    )
    assert forecast.mean == pytest.approx(0.55 * 3.5 + 0.05 * 5)
    cast(table, "Zap", rolls=[PASS, 5])
    assert table["orc"].hp == 35
    table.do("mage", "orc", "Mace", rolls=[PASS, 5])
    assert table["orc"].hp == 32


def test_a_blind_without_focus_ends_at_the_casters_next_turn():
    table = casting("Color", orc=foe("E5"), top={"turn": "Foes"})
    table.state.spending_sides = 0
    table.advance()
    cast(table, "Color", rolls=[PASS])
    table.advance()
    assert (table.state.round, table.statuses("orc")) == (2, {"blinded"})
    table.advance()
    assert table.statuses("orc") == set()


def test_focus_on_an_enemy_takes_a_mana_and_a_check_each_round():
    table = casting("Color")
    cast(table, "Color", rolls=[PASS])
    next_round(table, heroes=[PASS])
    assert (table["mage"].mana, table.statuses("orc")) == (3, {"blinded"})
    next_round(table, heroes=[FAIL])
    assert (table["mage"].mana, table.statuses("orc")) == (2, set())


def test_a_crit_makes_it_continual():
    table = casting("Color")
    cast(table, "Color", rolls=[CRIT])
    next_round(table)
    assert (table["mage"].mana, table.statuses("orc")) == (4, {"blinded"})


@pytest.mark.parametrize(("second", "left"), [(PASS, {"confused"}), (FAIL, {"blinded"})])
def test_one_focus_at_a_time_and_a_failed_cast_takes_none(second, left):
    table = casting("Color", "Confuse")
    cast(table, "Color", rolls=[PASS])
    cast(table, "Confuse", rolls=[second])
    next_round(table, heroes=[PASS])
    assert table.statuses("orc") == left


def test_a_boon_needs_no_check_or_upkeep_and_keeps_the_focus():
    table = casting("Bless", "Color")
    cast(table, "Bless", "mage")
    cast(table, "Color", rolls=[PASS])
    next_round(table)
    assert table["mage"].mark("bless") is not None
    assert (table["mage"].mana, table.statuses("orc")) == (4, set())


@pytest.mark.parametrize(
    ("name", "struck"),
    [
        ("Zap (Sphere)", "orc beside pal"), ("Zap (Cube)", "orc"), ("Zap (Glyph)", "orc"), ("Zap (Aura)", "orc beside"),
        ("Zap (Cone)", "orc beside pal"), ("Zap (Line)", "orc pal behind"), ("Zap (2 Targets)", "orc behind"),
    ],
)  # fmt: skip
def test_each_delivery_has_one_check_and_one_roll_and_areas_hit_friends(name, struck):
    units = {"orc": foe("C5"), "beside": foe("C6"), "behind": foe("G5", current=30), "pal": hero("B5")}
    table = casting(name, **units)
    before = {unit.id: unit.hp for unit in table.state.units}
    cast(table, name, rolls=[PASS, 4])
    lost = {unit.id: before[unit.id] - unit.hp for unit in table.state.units if unit.hp != before[unit.id]}
    assert lost == dict.fromkeys(struck.split(), 4)


def test_touch_is_close():
    assert "reaches 5 ft" in casting("Zap (Touch)").refusal("mage", "orc", "Zap (Touch, d6)")


def test_a_helpful_aura_takes_the_caster_and_friends_only():
    table = casting("Bless (Aura)", orc=foe("B5"), pal=hero("C5"), far=hero("D5"))
    cast(table, "Bless (Aura)", "mage")
    assert {unit.id for unit in table.state.units if unit.mark("bless")} == {"mage", "pal"}


def test_an_imbued_hit_costs_the_caster_a_mana():
    table = casting("Zap (Imbue)", orc=foe("E5", armor=2), pal=hero("D5"))
    cast(table, "Zap (Imbue)", "pal")
    table.do("pal", "orc", rolls=[FAIL])
    assert table["mage"].mana == 4
    table.do("pal", "orc", rolls=[PASS, 5, 6])
    assert (table["orc"].hp, table["mage"].mana) == (40 - 3 - 6, 3)


def test_a_gish_imbues_and_attacks_in_one_action():
    table = casting("Zap", caster={"class": "Magus", "mana": 2}, orc=foe("B5"))
    table.do("mage", "orc", "Zap (Imbue, Mace, d6, 1 Mana)", rolls=[PASS, 2, 6])
    assert (table["orc"].hp, table["mage"].mana) == (32, 1)


def test_a_magic_ward_is_paid_once_a_round():
    table = casting("Zap", orc=foe("E5", ward=3))
    cast(table, "Zap", rolls=[PASS, 1])
    cast(table, "Zap", rolls=[PASS, 1])
    assert (table["orc"].hp, table["mage"].mana) == (38, 1)
    next_round(table)
    cast(table, "Zap")
    assert table["orc"].hp == 38


@pytest.mark.parametrize(
    ("name", "roll", "statuses"),
    [
        ("Zap (effect)", PASS, "dazed"), ("Zap (effect)", CRIT, "paralyzed incapacitated"), ("Zap (effect)", FAIL, ""),
        ("Apoplex (effect)", PASS, "berserk"), ("Charm", PASS, "charmed"), ("Confuse", PASS, "confused"),
        ("Fear", PASS, "frightened"), ("Gas (effect)", PASS, "sickened vulnerable"),
        ("Leech (effect)", PASS, "sickened"),
        ("Sprout (effect)", CRIT, "restrained"), ("Goop (effect)", CRIT, "restrained"),
        ("Erupt (effect)", CRIT, "burning"),
        ("Hold", PASS, ""), ("Hold (+1 HD)", PASS, "paralyzed incapacitated"), ("Control (+1 HD)", PASS, ""),
        ("Control (+2 HD)", PASS, "charmed"), ("Sleep", PASS, "unconscious blinded incapacitated prone"),
    ],
)  # fmt: skip
def test_statuses_on_an_enemy_of_two_hit_dice(name, roll, statuses):
    table = casting(name, orc=foe("E5", hd=2))
    cast(table, name, rolls=[roll])
    assert table.statuses("orc") == set(statuses.split())


@pytest.mark.parametrize(("name", "kind"), [("Burn", "fire"), ("Zap", "shock"), ("Frostburn", "cold")])
def test_the_immune_escape_the_effect(name, kind):
    table = casting(f"{name} (effect)", orc=foe("E5", immune=kind))
    cast(table, f"{name} (effect)", rolls=[PASS])
    assert table.statuses("orc") == set()


@pytest.mark.parametrize(("roll", "die"), [(PASS, "d4"), (CRIT, "d6")])
def test_burning_counts_down_without_focus(roll, die):
    table = casting("Burn")
    cast(table, "Burn (effect)", rolls=[roll])
    assert table.advance([3])[0].endswith(die)
    table.advance()
    assert (table["orc"].hp, table["mage"].mana, table.statuses("orc")) == (37, 4, {"burning"})


def test_frostburn_slows_and_bites_until_fire_ends_it():
    table = casting("Frostburn", "Burn")
    cast(table, "Frostburn (effect)", rolls=[PASS])
    next_round(table, foes=[4], heroes=[PASS])
    assert (table["orc"].hp, table["orc"].speed_bonus) == (36, -10)
    cast(table, "Burn", rolls=[PASS, 1])
    assert table.statuses("orc") == set()


def test_magma_burns_at_the_end_of_a_turn_and_not_as_it_is_laid():
    table = casting("Erupt (effect)")
    cast(table, "Erupt (effect)", rolls=[PASS])
    next_round(table, heroes=[5, PASS])
    assert table["orc"].hp == 35


def test_goop_with_damage_burns():
    table = casting("Goop (d6, effect)")
    cast(table, "Goop (d6, effect)", rolls=[PASS, 1])
    table.advance([6])
    assert table["orc"].hp == 33


def test_sleep_stops_at_its_total_of_hit_dice_and_ends_on_damage():
    table = casting("Sleep (3 Targets)", "Zap", orc=foe("E5", hd=1), b=foe("E6", hd=1), c=foe("E7", hd=1))
    cast(table, "Sleep (3 Targets)", rolls=[PASS])
    assert ["unconscious" in table.statuses(name) for name in ("orc", "b", "c")] == [True, True, False]
    cast(table, "Zap", rolls=[PASS, 1])
    assert table.statuses("orc") == {"prone"}


def test_a_second_fear_ends_the_first():
    table = casting("Fear", orc=foe("E5"), b=foe("E6"))
    cast(table, "Fear", rolls=[PASS])
    cast(table, "Fear", "b", rolls=[PASS])
    assert (table.statuses("orc"), table.statuses("b")) == (set(), {"frightened"})


def test_the_controlled_strike_their_own():
    table = casting("Control", caster={"level": 2}, orc=foe("E5", hd=1), b=foe("E6"))
    cast(table, "Control", rolls=[PASS])
    table.advance([4])
    assert (table["b"].hp, table["orc"].ready) == (36, False)


def test_a_gust_pushes():
    table = casting("Gust (+2 power)", orc=foe("E5", hd=1))
    cast(table, "Gust (+2 power)", rolls=[PASS])
    assert table.where("orc") == "H5"


def test_the_mute_cannot_cast():
    table = casting("Mute", orc=foe("E5", action={"attack": "cast"}))
    cast(table, "Mute", rolls=[PASS])
    assert table.refusal("orc", "mage") == "that action is not available now"


def test_shrink_lowers_the_dice():
    table = casting("Shrink", orc=foe("B5"))
    cast(table, "Shrink", rolls=[PASS])
    assert table.mean("orc", "mage") == pytest.approx(0.45 * 2.5)


@pytest.mark.parametrize(("name", "modifier"), [("Guide", "Guide: Favor"), ("Fog (effect)", "Fog: Hinder")])
def test_spells_that_tilt_checks(name, modifier):
    table = casting(name, orc=foe("B5"))
    cast(table, name, rolls=[PASS])
    assert modifier in table.brief("mage", "orc", "Mace").modifiers


def test_leech_heals_on_later_damage():
    table = casting("Leech (effect)", caster={"current": 10})
    cast(table, "Leech", rolls=[PASS, 3])
    cast(table, "Leech (effect)", rolls=[PASS])
    cast(table, "Leech", rolls=[PASS, 5])
    assert table["mage"].hp == 15


def test_a_crit_of_light_blinds_enemies_near_its_target():
    table = casting("Light (d6, effect)", orc=foe("E5"), near=foe("K5"), far=foe("L5"), pal=hero("D5"))
    cast(table, "Light (d6, effect)", rolls=[CRIT, 1])
    assert {unit.id for unit in table.state.units if unit.conditions} == {"orc", "near"}


def test_life_heals_a_die_a_mana_and_revives_for_nothing():
    table = casting("Life", orc=foe("E5"), pal=hero("D5", current=1))
    table.do("orc", "pal", rolls=[2, 6])
    cast(table, "Life", "pal")
    assert (table["pal"].hp, table["pal"].fatigue, table["mage"].mana) == (1, 1, 4)
    cast(table, "Life (2d6, 2 Mana)", "pal", rolls=[7])
    assert (table["pal"].hp, table["mage"].mana) == (8, 2)


def test_life_comes_too_late_after_a_round():
    table = casting("Life", orc=foe("E5"), pal=hero("D5", current=1))
    table.do("orc", "pal", rolls=[2, 6])
    next_round(table)
    next_round(table)
    assert table.refusal("mage", "pal", "Life") == "the action cannot be used on that target"


@pytest.mark.parametrize(("hp", "rolls", "left", "mana"), [
    (40, [FAIL], 34, 4), (40, [PASS, 2], 36, 4), (40, [CRIT], 40, 4), (3, [PASS, 1, 1, 3], 2, 2),
])  # fmt: skip
def test_ward_cuts_a_blow_and_spends_mana_to_save_a_life(hp, rolls, left, mana):
    table = casting("Ward", orc=foe("E5"), pal=hero("D5", current=hp))
    cast(table, "Ward", "pal")
    table.do("orc", "pal", rolls=[2, 6, *rolls])
    assert (table["pal"].hp, table["mage"].mana) == (left, mana)


@pytest.mark.parametrize(("name", "keys", "dealt"), [
    ("Exalt", {}, 4), ("Exalt", {"kind": "undead"}, 5), ("Enchant", {"immune": "physical"}, 3),
])  # fmt: skip
def test_boons_to_damage(name, keys, dealt):
    table = casting(name, orc=foe("B5", **keys))
    cast(table, name, "mage")
    table.do("mage", "orc", "Mace", rolls=[PASS, 3])
    assert table["orc"].hp == 40 - dealt


def test_bless_adds_a_d4_to_saves():
    table = casting("Bless", orc=foe("B5"))
    cast(table, "Bless", "mage")
    assert table.mean("orc", "mage") == pytest.approx((9 - 2.5) / 20 * 3.5)


@pytest.mark.parametrize(("name", "status"), [("Cure", "blinded"), ("Hymn", "frightened")])
def test_cures(name, status):
    table = casting(name, orc=foe("E5"), pal=hero("B5", conditions=[status]))
    cast(table, name, "pal")
    assert table.statuses("pal") == set()


def test_fade_lasts_until_an_action():
    table = casting("Fade", orc=foe("B5"))
    cast(table, "Fade", "mage")
    assert table.statuses("mage") == {"invisible"}
    table.do("mage", "orc", "Mace", rolls=[[2, 1]])
    assert table.statuses("mage") == set()


def test_a_beast_costs_a_mana_a_turn_and_uses_the_cast_skill():
    table = casting("Beast", caster={"mana": 1}, orc=foe("B5"))
    cast(table, "Beast", "mage")
    beast = table.state.units[-1]
    next_round(table)
    assert (beast.out, beast.hp, table["mage"].mana) == (0, 4, 0)
    forecast = table.rules.forecast(table.state, beast, beast.creature.actions[0], table.place("T1"), 0, table["orc"])
    assert forecast.mean == pytest.approx(0.55 * 3.5)
    next_round(table)
    assert beast.out


def test_a_summons_goes_with_the_focus():
    table = casting("Animate", "Bless")
    cast(table, "Animate", "mage")
    next_round(table)
    assert not table.state.units[-1].out
    cast(table, "Bless", "mage")
    next_round(table)
    assert table.state.units[-1].out


def test_raise_needs_a_corpse():
    table = casting("Raise", "Zap", orc=foe("E5", current=1), b=foe("E6"))
    cast(table, "Zap", rolls=[PASS, 1])
    cast(table, "Raise", "mage")
    assert not table.state.units[-1].out
    table = casting("Raise")
    cast(table, "Raise", "mage")
    assert table.state.units[-1].out


def test_polymorph_grants_a_bite_for_a_mana_a_turn():
    table = casting("Polymorph", caster={"level": 3}, orc=foe("B5"))
    assert table.refusal("mage", "orc", "Beast's Bite")
    cast(table, "Polymorph", "mage")
    next_round(table)
    assert table["mage"].mana == 3
    assert table.mean("mage", "orc", "Beast's Bite") == pytest.approx(0.55 * 7 + 0.05 * 5)


def test_a_hex_is_continual_on_one_target_only():
    witch = {"class": "Witch", "trained": ["mysticism"]}
    table = casting("Color", caster=witch, orc=foe("E5"), b=foe("E6"))
    cast(table, "Color", rolls=[PASS])
    cast(table, "Color", "b", rolls=[PASS])
    next_round(table, heroes=[FAIL])
    assert (table.statuses("orc"), table.statuses("b")) == ({"blinded"}, set())


def test_a_druid_bites_within_the_cast_and_pays_no_upkeep():
    table = casting(caster={"class": "Druid", "trained": ["mysticism"]}, orc=foe("B5"))
    cast(table, "Polymorph", "mage")
    assert table["mage"].ready
    table.do("mage", "orc", "Beast's Bite", rolls=[PASS, 4])
    next_round(table)
    assert (table["orc"].hp, table["mage"].mana, table.refusal("mage", "orc", "Beast's Bite")) == (36, 4, "")


def test_a_sorcerer_casts_for_the_move():
    table = casting("Zap", caster={"class": "Sorcerer", "level": 4, "trained": ["influence"]})
    cast(table, "Zap (for the Move, d6)", rolls=[PASS, 1])
    assert table["mage"].actions == 1


def test_blink_teleports_for_the_move():
    table = casting("Blink", caster={"conditions": ["restrained"]})
    cast(table, "Blink", "mage")
    table.do("mage", "mage", "Blink Away", end="G5")
    assert table.where("mage") == "G5"


def test_moonlight_burns_shapechangers():
    table = casting("Moon (effect)", orc=foe("E5", kind="shapechanger"), b=foe("E6"))
    cast(table, "Moon (effect)", "mage")
    table.advance([5])
    assert (table["orc"].hp, table["b"].hp) == (35, 40)


def test_dispel_ends_an_enemys_spell():
    curse = {"attack": "cast", "damage": "0", "riders": [{"do": {"status": "blinded", "for": "fight"}}]}
    table = casting("Dispel", orc=foe("E5", action=curse), pal=hero("B5"))
    table.do("orc", "pal")
    cast(table, "Dispel", "pal", rolls=[FAIL])
    assert table.statuses("pal") == {"blinded"}
    cast(table, "Dispel", "pal", rolls=[PASS])
    assert table.statuses("pal") == set()


@pytest.mark.parametrize(("name", "feet"), [("Freeze (effect)", -10), ("Tempo Slow (+2 power)", -15)])
def test_slowing(name, feet):
    table = casting(name)
    cast(table, name, rolls=[PASS])
    assert table["orc"].speed_bonus == feet
