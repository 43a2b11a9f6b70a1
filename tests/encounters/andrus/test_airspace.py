import pytest
from andrus_fights import flier, one
from shipboard import aboard

from encounters.files.errors import InputError

WOOD = "\n".join(["..cccccccccccc.."] * 3)
PASSAGE = "\n".join([".....######", ".....######", "...........", "...........", "...........", ".....######"])


def test_only_calri_fly_through_canopy_and_they_do_not_dash():
    assert aboard(flier("B1+10"), one("P3"), WOOD).cost("D1+10") is None
    calri = aboard(flier("B1+10", lineage="calri"), one("P3"), WOOD)
    assert calri.cost("H1+10") == 30
    assert calri.cost("I1+10", dash=True) is None


def test_windborn_works_at_treetop_level_and_aedyn_fly_above_it():
    assert aboard(flier("B1+30", lineage="zeph'ari"), one("P3"), WOOD).cost("D1+30") == 10
    aedyn = aboard(flier("B1+35"), one("P3"), WOOD)
    assert (aedyn.cost("D1+30"), aedyn.cost("D1+35")) == (None, 10)
    assert aboard(flier("B1+30"), one("P3"), WOOD, rules={"canopy_height": 20}).cost("D1+30") == 10


def test_windborn_leap_with_advantage():
    fight = aboard(one("B1", lineage="zeph'ari"), one("F1"), "..x...")
    assert "3D with Advantage" in fight.risks("D1")[0]


def test_canopy_covers_a_low_flier_from_shots():
    assert aboard(one("A1"), flier("E1+10", lineage="calri"), WOOD).dice("Bow") == "6D against Defense 3"


def test_a_glider_cannot_climb():
    fight = aboard(one("A1+20", traits=["glide"]), one("I5"))
    assert (fight.cost("C1+20"), fight.cost("C1+10"), fight.cost("C1+25")) == (10, 10, None)


def test_calri_fly_in_fifteen_feet_and_aedyn_need_more():
    assert aboard(flier("E4+10", lineage="calri"), one("A1"), PASSAGE, ceiling=15).cost("H4+10") == 15
    assert aboard(flier("E4+10"), one("A1"), PASSAGE, ceiling=15).cost("H4+10") is None


@pytest.mark.parametrize(
    ("grid", "at", "ceiling", "rule"), [(WOOD, "E1+10", None, "dense canopy"), (PASSAGE, "H4+10", 20, "wingspan")]
)
def test_an_impossible_start_names_the_rule(grid, at, ceiling, rule):
    with pytest.raises(InputError, match=rule):
        aboard(flier(at), one("A1"), grid, ceiling=ceiling)


@pytest.mark.parametrize(
    ("at", "keys", "words", "shown"),
    [
        ("A1+60", {}, "shouting range", True),
        ("A1+30", {}, "shouting range", False),
        ("A1+60", {"lineage": "zeph'ari"}, "shouting range", False),
        ("A1+10", {"traits": ["thermal-read"]}, "Thermal Read", True),
        ("A1", {"traits": ["thermal-read"]}, "Thermal Read", False),
    ],
)
def test_the_gm_is_told_of_shouting_range_and_thermal_read(at, keys, words, shown):
    fight = aboard([flier(at, **keys), one("A2")], one("I5"))
    assert (words in " ".join(fight.rules.text.reminders(fight.state, fight["a"]))) == shown
