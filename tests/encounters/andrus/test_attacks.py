import pytest
from andrus_fights import BOW, SWORD, Fight, flier, one

from encounters.core.scenario import HEROES

SHIPS = "~rddrrddr~\n" * 4


@pytest.mark.parametrize(
    ("speed", "armor", "defense"), [(1, "none", 1), (2, "light", 2), (4, "light", 2), (4, "medium", 3), (6, "heavy", 4)]
)
def test_defense_is_a_third_of_speed_and_armor_plus_one(speed, armor, defense):
    assert Fight(one("A1"), one("B1", speed=speed, armor=armor)).dice() == f"6D against Defense {defense}"


@pytest.mark.parametrize(("successes", "left"), [(1, 20), (2, 18), (5, 15)])
def test_a_hit_deals_all_its_successes(successes, left):
    fight = Fight(one("A1"), one("B1"))
    fight.do(action="Sword", rolls=[successes])
    assert fight["x"].hp == left
    assert not fight["a"].ready


def test_damage_can_add_the_attribute():
    fight = Fight(one("A1", actions=[{**SWORD, "bonus": 1}]), one("B1"), rules={"damage_adds_attribute": True})
    fight.do(action="Sword", rolls=[2])
    assert fight["x"].hp == 20 - (2 + 3 + 1)


def test_no_health_is_out_of_the_fight():
    fight = Fight(one("A1"), one("B1", hp=2))
    fight.do(action="Sword", rolls=[3])
    assert fight.state.result == HEROES


def test_range_bands():
    assert "60 ft" in Fight(one("A1"), one("N1")).refusal(action="Bow")
    assert not Fight(one("A1"), one("M1")).refusal(action="Bow")
    assert not Fight(one("A1", actions=[{**BOW, "range": "distant"}]), one("Y1")).refusal(action="Bow")
    assert not Fight(one("A1"), flier("B1+5")).refusal(action="Sword")
    assert "10 ft away" in Fight(one("A1"), flier("A1+10")).refusal(action="Sword")


def test_ranged_at_close_has_disadvantage_unless_firing_downward():
    assert Fight(one("A1"), one("B1")).dice("Bow") == "6D against Defense 2, Disadvantage"
    assert Fight(one("A1"), one("C1")).dice("Bow") == "6D against Defense 2"
    assert Fight(flier("A1+5"), one("B1")).dice("Bow") == "6D against Defense 2"
    assert Fight(one("A1"), flier("B1+5")).dice("Bow") == "6D against Defense 2, Disadvantage"


def test_advantage_and_disadvantage_cancel_and_do_not_stack():
    assert Fight(one("A1"), one("B1", ["stunned", "restrained"])).dice("Bow") == "6D against Defense 2"


@pytest.mark.parametrize(("place", "defense"), [("B1", 2), ("G1", 2), ("H1", 3), ("N1", 4)])
def test_a_power_is_harder_for_each_band_past_near_and_loses_dice_to_armor(place, defense):
    bolt = {"name": "Bolt", "attack": "cast", "pool": "wit+fire"}
    caster = one("A1", talents={"fire": 4}, armor="light", actions=[bolt])
    assert Fight(caster, one(place)).dice("Bolt") == f"5D against Defense {defense}"


def test_a_shield_is_partial_cover():
    assert Fight(one("A1"), one("B1", traits=["shield"])).brief().modifiers == ["Shield: +1 Defense"]


def test_bulwark_is_two_defense_against_ranged_attacks():
    fight = Fight(one("A1"), [one("D1", traits=["shield"]), one("D2", traits=["shield"])])
    assert fight.dice("Bow") == "6D against Defense 4"
    assert fight.dice("Sword", "C1") == "6D against Defense 3"


def test_locked_boarding_shields_are_full_cover():
    def guards(second, **keys):
        return Fight(one("A1"), [one(at, traits=["boarding-shield"]) for at in ("D1", second)], **keys)

    assert "Full Cover" in guards("D2").refusal(action="Bow")
    assert guards("D3").dice("Bow") == "6D against Defense 3"
    assert guards("D2", rules={"full_cover": "defense"}).dice("Bow") == "6D against Defense 4"


@pytest.mark.parametrize(
    ("attacker", "defense"), [(one("F2"), 3), (flier("G2+10"), 3), (one("D2"), 2), (one("E3"), 2), (flier("C2+10"), 2)]
)
def test_the_rail_is_cover_only_from_off_that_deck(attacker, defense):
    assert f"Defense {defense}" in Fight(attacker, one("E2"), SHIPS).dice("Bow")


def test_a_shield_and_the_rail_do_not_add():
    assert Fight(one("F2"), one("E2", traits=["shield"]), SHIPS).dice() == "6D against Defense 3"
