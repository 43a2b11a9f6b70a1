import pytest
from andrus_fights import Fight, flier, one

from encounters.andrus.rules.flight import band


@pytest.mark.parametrize(("feet", "expected"), [(0, 0), (5, 1), (30, 1), (35, 2), (60, 2), (65, 3), (120, 3), (125, 4)])
def test_the_altitude_bands(feet, expected):
    assert band(Fight(one("A1"), flier(f"C1+{feet}"))["x"].at) == expected


def test_range_to_a_flier_is_the_hypotenuse():
    fight = Fight(one("A1"), [flier("E1+20"), flier("I1+30")])
    assert [fight.state.distance(fight["a"], fight[id]) for id in "xy"] == [25, 50]


def test_defense_is_the_same_in_the_air_and_melee_cannot_reach_it():
    fight = Fight(one("A1"), flier("B1+20"))
    assert fight.dice("Bow") == "6D against Defense 2"
    assert "20 ft away" in fight.refusal(None, "Sword")


@pytest.mark.parametrize(
    ("place", "is_near"), [("A1+35", True), ("B1+60", True), ("A1+65", False), ("C1+45", False), ("E1+20", True)]
)
def test_mid_altitude_is_near_from_the_ground_under_it(place, is_near):
    """A power needs one more success for each band past Near."""
    actions = [
        {"name": "Dart", "attack": "ranged", "pool": "speed+precision", "range": "near"},
        {"name": "Bolt", "attack": "cast", "pool": "speed+precision", "range": "distant"},
    ]
    for shooter, target in (("A1", place), (place, "A1")):
        fight = Fight(flier(shooter, actions=actions), flier(target))
        assert (fight.refusal(None, "Dart") == "") == is_near
        assert (fight.dice("Bolt") == "6D against Defense 2") == is_near
