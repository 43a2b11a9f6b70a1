import pytest
from andrus_fights import mean, one
from shipboard import aboard, option, perform

HOLD = "\n".join(["DHDDDDDDDDDD", "DDDDDDDDDDDD"])
MAST = "dMYWd\nddddd"
# 3D has one plain success in three on two dice, and the Wild Die.
# Th2: (1/9 * 3 + 5/9 * 1 + 1 * 1) / 6 = 31%. Th3: (1/9 * 1 + 5/9 * 1) / 6 = 11%.


def test_the_hold_is_reached_by_a_hatch():
    fight = aboard(one("A1"), one("L2"), HOLD)
    assert fight.cost("B1-10") == 15
    assert fight.cost("A1-10") == 20


def test_a_deck_stops_attacks_except_at_a_hatch():
    assert aboard(one("E1"), one("E1-10"), HOLD).refusal(None, "Bow") == "the target is out of sight"
    assert aboard(one("B1"), one("B1-10"), HOLD).dice("Sword") == "6D against Defense 2"


def test_nothing_reaches_beyond_near_below_deck():
    assert aboard(one("A1-10"), one("G1-10"), HOLD).refusal(None, "Bow") == ""
    assert "beyond Near" in aboard(one("A1-10"), one("H1-10"), HOLD).refusal(None, "Bow")


@pytest.mark.parametrize(
    ("grid", "at", "foe", "narrow"),
    [
        ("HDDDD\nddddd", "A1-10", "E1-10", True),
        (HOLD, "A1-10", "E1-10", False),
        ("#####\nddddd\n#####", "B2", "E2", True),
        ("#####\nddddd\nddddd", "B2", "E2", False),
    ],
)
def test_shooting_in_a_narrow_space_has_disadvantage(grid, at, foe, narrow):
    assert ("Disadvantage" in aboard(one(at), one(foe), grid).dice("Bow")) == narrow


def test_shrouds_lead_aloft_with_a_roll_in_all_but_a_calm():
    calm = aboard(one("B1"), one("E2"), MAST)
    assert calm.cost("B1+15") == 30
    assert calm.risks("B1+15") == []
    (risk,) = aboard(one("B1+15"), one("A2"), MAST, "moderate").risks("C1+15")
    assert "Th2 (3D) to pass the rigging: 31%" in risk
    assert "Acrobatics Th2 to catch a rope" in risk


@pytest.mark.parametrize(
    ("start", "to", "rolls", "ends", "hp"),
    [
        ("C1+15", "B1+15", [1, 2], "C1+15", 20),
        ("C1+15", "B1+15", [1, 1, 4], "C1", 16),
        ("D1+15", "C1+15", [1, 1], "D1", 20),
    ],
)
def test_a_slip_aloft_catches_a_rope_or_falls_to_the_deck_or_the_water(start, to, rolls, ends, hp):
    fight = aboard(one(start), one("A2"), MAST, "moderate")
    fight.do(to, rolls=rolls)
    assert (fight.at(), fight["a"].hp, fight.conditions()) == (ends, hp, ["prone"] * (hp < 20))


def test_one_knocked_prone_aloft_may_fall():
    fight = aboard(one("A2"), one("C1+15", ["prone"]), MAST)
    fight.advance(rolls=[0, 5])
    assert (fight.at("x"), fight["x"].hp) == ("C1", 15)


def test_nobody_flies_in_the_rigging_or_the_hold():
    assert aboard(one("C1+15", lineage="aedyn"), one("A2"), MAST).cost("C2+15") is None
    assert aboard(one("B1-10", lineage="calri"), one("L2"), HOLD).cost("B1+10") is None


def test_a_leap_is_athletics_and_over_near_also_a_landing():
    assert aboard(one("B1"), one("F1"), "dr~rdd", "storm").risks("D1") == [
        "Athletics Th3 (3D with Disadvantage) to leap the gap: 5% to pass"
    ]
    fight = aboard(one("C1"), one("I5"))
    assert fight.risks("G1")[1] == "Acrobatics Th2 (3D) to land on its feet: 31% to pass"
    fight.do("H1", rolls=[3, 1])
    assert (fight.at(), fight.conditions()) == ("G1", ["prone"])


def test_a_swing_needs_rigging_or_a_rope():
    swing = ["Athletics Th2 (3D) to swing across: 31% to pass"]
    assert aboard(one("B1"), one("H1"), "mr~~~rdd").risks("F1") == swing
    assert aboard(one("C1", traits=["rope"]), one("I5")).risks("G1") == swing


def test_a_failed_crossing_goes_overboard():
    fight = aboard(one("C1"), one("I5"))
    fight.do("G1", rolls=[2])
    assert fight.at() == "D1"


def test_climbing_aboard_from_the_water_takes_a_roll():
    fight = aboard(one("D1"), one("I5"))
    assert fight.risks("B1") == ["Athletics Th2 (3D) to climb aboard: 31% to pass"]
    fight.do("B1", rolls=[1])
    assert fight.at() == "D1"


def test_a_failed_leap_over_a_chasm_catches_the_near_edge():
    fight = aboard(one("B1"), one("F1"), "..x...")
    fight.do("D1", rolls=[2, 3])
    assert (fight.at(), fight["a"].hp, fight.conditions()) == ("B1", 17, ["prone"])


def test_the_boarding_sequence():
    fight = aboard([one("C1"), one("C5")], one("G5"))
    assert "not available" in fight.rules.refusal(fight.state, option(fight, "Haul Together"))
    perform(fight, "Throw Hook", rolls=[1])
    assert "leap" in fight.risks("G1")[0]
    perform(fight, "Throw Hook", rolls=[2])
    assert fight.risks("G1") == ["Athletics or Acrobatics Th2 (3D) to cross by the line: 31% to pass"]
    perform(fight, "Throw Hook", rolls=[2])
    assert (fight.cost("G1"), fight.risks("G1")) == (10, [])
    perform(fight, "Haul Together")
    assert fight.cost("G1") == 10
    perform(fight, "Haul Together", "b")
    assert fight.cost("G1") == 5
    assert fight.state.copy().berth == fight.state.berth
    fight.rules.give_turn(fight.state, fight["b"])
    assert fight.refusal(None, "Sword", who="b") == ""
    perform(fight, "Cut Hook", "x")
    assert fight.cost("G1") == 20


def test_hooks_are_thrown_from_the_side_with_a_free_hand():
    inboard = aboard(one("A1"), one("I5"))
    assert "ship's side" in inboard.rules.refusal(inboard.state, option(inboard, "Throw Hook"))
    alone = aboard(one("C1"), one("I5"))
    order = option(alone, "Throw Hook")
    order.end = alone.state.board.find("B1")
    assert alone.rules.refusal(alone.state, order) == "it cannot move on that far"
    wall = aboard([one("C1", traits=["shield"]), one("C2", traits=["shield"])], one("I5"))
    assert "no hand free" in wall.rules.refusal(wall.state, option(wall, "Throw Hook"))


def test_a_hooked_gap_takes_a_roll_at_sea_and_a_kit_helps():
    fight = aboard(one("C1", traits=["acrobatics-kit"]), one("I5"), sea="moderate")
    for _ in range(2):
        perform(fight, "Throw Hook", rolls=[2])
    assert "Th2 (4D) to cross by the line" in fight.risks("G1")[0]


def test_crew_formation_is_two_attacks_for_both_primary_actions():
    fight = aboard([one("A1", traits=["crew-formation"]), one("A2")], one("B1"))
    order = option(fight, "Crew Formation", target="x")
    both = fight.rules.forecast(fight.state, fight["a"], order.action, order.to, 0, fight["x"])
    assert both.mean == pytest.approx(2 * mean(fight.odds("Sword")))
    perform(fight, "Crew Formation", target="x", rolls=[3, 4])
    assert fight["x"].hp == 13
    assert "needs an ally" in fight.rules.refusal(fight.state, order)
    fight.advance()
    assert fight.refusal(None, "Sword", who="b") == "that action is not available now"
    fight.next_round()
    assert fight.rules.refusal(fight.state, order) == ""
