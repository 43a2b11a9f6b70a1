import pytest
from vagabond_fights import Table, foe, hero, passes

from encounters.files.errors import InputError


def duel(ancestry, enemy=None, **keys):
    return Table(h=hero(ancestry=ancestry, **keys), f=enemy or foe())


def hex_of(status, save="endure"):
    return foe(action={"attack": "cast", "damage": "1", "save": save, "riders": [{"do": {"status": status}}]})


def test_a_dwarf_is_tough_and_sturdy():
    assert duel("Dwarf", level=3, hp=None)["h"].hp == 5 * 3 + 3
    assert duel("Dwarf", hex_of("frightened", "will")).mean("f", "h") == pytest.approx(1 - passes(10, 1))


@pytest.mark.parametrize(("ancestry", "edge"), [("dwarf", 0), ("goblin", 0), ("orc", 0), ("human", -1), ("elf", -1)])
def test_darksight(ancestry, edge):
    table = Table(top={"scene": {"light": "dark"}}, h=hero(ancestry=ancestry), f=foe(knacks="darksight"))
    assert table.mean("h", "f") == pytest.approx(passes(10, edge) * 3.5 + 0.25)


@pytest.mark.parametrize("ancestry", ["Halfling", "Goblin"])
def test_the_nimble_are_quick_and_never_dodge_hindered(ancestry):
    table = duel(ancestry, conditions=["vulnerable"])
    assert table["h"].sheet.speed == 35
    assert table.mean("f", "h") == pytest.approx(0.45 * 3.5)


def test_a_halfling_has_more_luck_and_slips_through_a_foe():
    table = Table(grid=["...."], h=hero("A1", ancestry="halfling"), f=foe("B1"))
    assert table["h"].luck == 6
    assert table.refusal("h", to="D1") == ""


def test_a_goblin_resists_sickness():
    assert duel("goblin", hex_of("sickened")).mean("f", "h") == pytest.approx(1 - passes(10, 1))


def test_an_orc_grapples_with_favor():
    table = duel("orc", weapons=["unarmed"])
    assert table.do("h", "f", "Grapple", rolls=[[6, 4]]) == ["d20 + d6 against 10"]


def test_a_draken_has_scales_a_breath_and_its_element():
    table = duel("Draken (Cold)", foe(action={"attack": "cast", "damage": "8", "type": "cold"}), armor="light")
    assert (table["h"].sheet.armor, table.mean("f", "h")) == (2, 4)
    assert table.mean("h", "f", "Breath Attack") == pytest.approx(0.55 * 2 * 4.2)


def test_an_elf_casts_with_its_best_skill_and_no_mana():
    table = duel("elf", spells=["Burn"], might=7)
    assert (table["h"].mana, table.action("h", "Burn").difficulty) == (0, 6)


def test_a_near_miss_is_an_error_and_homebrew_is_listed():
    with pytest.raises(InputError, match='Did you mean "Halfling"'):
        duel("Halflin")
    with pytest.raises(InputError, match="fire, acid, cold, shock"):
        duel("Draken (mud)")
    assert duel("Mothfolk")["h"].sheet.unmodelled == ["Ancestry: Mothfolk"]
