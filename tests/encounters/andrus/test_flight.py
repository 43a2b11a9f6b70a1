import pytest
from andrus_fights import Fight, flier, mean, one

from encounters.files.errors import InputError

FAR_OFF = one("Z9")
ATTACK_BY_X = "Opportunity attack from X: 62% to hit"


def test_taking_off_is_the_minor_action_so_it_cannot_also_land_or_stand():
    fight = Fight(flier("A1"), one("H1"))
    assert fight.describe_move("A1+30", "Bow").manner == ["Take off (Minor Action)."]
    assert fight.refusal("A1+10", "Bow", end="A1")
    assert Fight(flier("A1", conditions=["prone"]), FAR_OFF).cost("A1+10") is None


def test_it_can_walk_act_and_then_take_off():
    fight = Fight(flier("A1"), one("D1"))
    assert fight.risks("C1", "Sword", end="C1+20") == []
    assert fight.refusal("C1", "Sword", end="C1+25")


def test_a_move_climbs_one_band_and_a_dash_two():
    fight = Fight(flier("A1"), FAR_OFF)
    assert [fight.cost("A1+30"), fight.cost("A1+35"), fight.cost("A1+60", True)] == [30, None, 60]
    assert fight.cost("E1+15") == 25


def test_landing_is_a_minor_action_on_a_solid_surface():
    fight = Fight(flier("A1+10"), one("E1"), ".~.#.")
    assert fight.describe_move("C1").manner == ["Land (Minor Action)."]
    assert fight.cost("B1") is None
    assert fight.refusal("C1", end="C1+10")


def test_a_dive_covers_far_range():
    assert Fight(flier("A1+40"), FAR_OFF).describe_move("J1+5", dash=True).manner == ["Dive (Full Action)."]


@pytest.mark.parametrize(
    ("lineage", "armor", "flies"),
    [
        ("aedyn", "light", True),
        ("Aedyn", "medium", False),
        ("Zeph'Ari", "light", True),
        ("zephari", "medium", False),
        ("calri", "medium", True),
        ("calri", "heavy", False),
        ("human", "none", False),
    ],
)
def test_armor_limits_flight(lineage, armor, flies):
    assert (Fight(one("A1", lineage=lineage, armor=armor), FAR_OFF).cost("A1+10") is not None) == flies


def test_ceilings():
    fight = Fight(flier("A1"), FAR_OFF, scene={"ceiling": 20})
    assert (fight.cost("A1+20"), fight.cost("A1+25")) == (20, None)
    assert Fight(flier("A1"), FAR_OFF, scene={"ceiling": 10}).cost("A1+5") is None


@pytest.mark.parametrize(
    ("member", "ceiling", "cause"),
    [
        (one("A1+10"), None, "does not fly"),
        (flier("A1+10", armor="heavy"), None, "does not fly in heavy armor"),
        (flier("A1+30"), 20, "ceiling"),
        (flier("A1+5"), 10, "ceiling of 15 ft"),
        (flier("A1+10", conditions=["prone"]), None, "Prone"),
    ],
)
def test_an_impossible_start_names_the_rule(member, ceiling, cause):
    with pytest.raises(InputError, match=cause):
        Fight(member, FAR_OFF, scene={"ceiling": ceiling})


@pytest.mark.parametrize("place", ["C1", "C1+5", "D1+5"])
def test_dive_strike_has_advantage_and_lands(place):
    fight = Fight(flier("A1+20"), one("D1"))
    assert fight.brief("Sword", place).modifiers == ["Dive Strike: Advantage"]
    assert mean(fight.odds("Sword", place)) == pytest.approx(2.89, abs=0.005)
    assert fight.risks(place, "Sword") == [ATTACK_BY_X]
    assert fight.refusal(place, "Sword", end="C1+10")
    landing = fight.rules.ends_at(fight.state, fight.order(place, "Sword"))
    fight.do(place, "Sword", rolls=[1, 2, 3])
    assert (fight["a"].hp, fight["x"].hp, fight["a"].at) == (18, 17, landing)
    assert "+" not in fight.at()
    assert fight.state.distance(fight["a"], fight["x"]) == 5


def test_a_drop_of_five_feet_is_no_dive_and_a_level_fly_by_provokes():
    fight = Fight(flier("A1+10"), one("D1"))
    assert fight.dice("Sword", "C1+5") == "6D against Defense 2"
    assert fight.risks("C1+5", "Sword", end="A1+5") == [ATTACK_BY_X]
    assert fight.risks("C1+5", "Sword", end="C1+20") == []


def test_climbing_away_provokes_only_an_airborne_foe():
    assert Fight(flier("C1"), one("D1")).risks("A1+5") == []
    assert Fight(flier("C1+20"), flier("D1+20")).risks("C1+40") == [ATTACK_BY_X]


def test_passing_an_airborne_foe_provokes():
    assert Fight(flier("A1+20"), flier("D2+20")).risks("G1+20") == [ATTACK_BY_X]
    assert Fight(flier("A1+20"), one("D1")).risks("G1+20") == []


def test_landing_beside_a_foe_provokes_unless_it_was_already_close():
    assert Fight(flier("A1+20"), one("D1")).risks("C1") == [ATTACK_BY_X]
    assert Fight(flier("C1+5"), one("D1")).risks("C1") == []
    assert Fight(flier("A1+20"), one("D1"), rules={"landing_provokes": False}).risks("C1") == []


@pytest.mark.parametrize(
    ("start", "to", "end"),
    [("A1+90", None, "A1+60"), ("A1+60", "B1+60", "B1+30"), ("A1+60", "C1+60", "C1+60"), ("A1+150", None, "A1+120")],
)
def test_a_flier_that_does_not_move_beyond_close_sinks_a_band(start, to, end):
    fight = Fight(flier(start), FAR_OFF)
    fight.do(to)
    fight.advance()
    assert fight.at() == end


def test_calri_hover():
    fight = Fight(one("A1+20", lineage="calri"), FAR_OFF)
    assert (fight.describe_move().manner, fight.peril()) == (["Hover."], 0)
    fight.do()
    fight.advance()
    assert fight.at() == "A1+20"


@pytest.mark.parametrize(("rolls", "hp", "conditions"), [([2], 20, []), ([1, 5], 15, ["prone"])])
def test_emergency_landing(rolls, hp, conditions):
    fight = Fight(flier("A1+30"), FAR_OFF)
    # 3D makes Th2 in 36 + 20 + 12 of 216 falls (Wild 6, 5, 2 to 4). A failure costs a d6, and being Prone counts as 2.
    assert fight.peril() == pytest.approx(148 / 216 * (3.5 + 2))
    fight.do()
    fight.advance(rolls)
    assert (fight.at(), fight["a"].hp, fight.conditions()) == ("A1", hp, conditions)


def test_armor_weighs_on_acrobatics_less_endurance_and_more_on_a_calri_in_medium():
    def landing(**keys):
        return Fight(flier("A1+10", conditions=["immobilized"], speed=5, **keys), FAR_OFF).risks()[0]

    assert "(4D)" in landing(armor="light")
    assert "(5D)" in landing(armor="light", talents={"endurance": 2})
    assert "(2D)" in landing(armor="medium", lineage="calri")


def test_a_restrained_flier_hangs_one_turn_and_then_sinks():
    fight = Fight(flier("A1+60", conditions=["restrained"]), FAR_OFF)
    heights = []
    for _ in range(2):
        fight.do(rolls=[0])
        fight.next_round()
        heights.append(fight.at())
    assert heights == ["A1+60", "A1+30"]


def test_a_flier_knocked_prone_falls_the_whole_way():
    fight = Fight(one("A1"), flier("H1+90"))
    fight["x"].conditions = 1 << fight.rules.conditions.index("prone")
    fight.advance([0, 18])
    assert (fight.at("x"), fight["x"].hp) == ("H1", 2)


def test_a_dive_strike_never_lands_higher_than_it_struck():
    cliff = {"grid": ["ooooo", ".....", "....."], "legend": {"o": {"terrain": "floor", "height": 20}}}
    fight = Fight([flier("E2+20"), one("A2"), one("A3"), one("B2"), one("B3")], one("C2"), map=cliff)
    fight.do("B2+5", "Sword", rolls=[0] * 4)
    assert fight.at() == "C3"
