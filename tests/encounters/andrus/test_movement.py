import pytest
from andrus_fights import BOW, Fight, flier, one

from encounters.core.scenario import FOES

ATTACK_BY_X = "Opportunity attack from X: 62% to hit"


def test_a_move_is_near_and_a_dash_is_far_with_no_action():
    fight = Fight(one("A1"), one("Z9"))
    assert [fight.cost("G1"), fight.cost("H1"), fight.cost("M1", True), fight.cost("N1", True)] == [30, None, 60, None]
    assert fight.refusal("M1", "Bow", dash=True)


def test_a_move_can_be_split_around_the_action():
    fight = Fight(one("A1"), one("K1"))
    assert not fight.refusal("E1", "Bow", end="C1")
    assert fight.refusal("E1", "Bow", end="B1")


@pytest.mark.parametrize(("row", "feet"), [("..", 5), (".:", 10), (".~", 10), (".h", 20), (".x", None)])
def test_ground_costs(row, feet):
    assert Fight(one("A1"), one("E1"), row + "#..").cost("B1") == feet


def test_leaving_close_provokes():
    fight = Fight(one("B2"), one("C2"))
    assert fight.risks("A2") == [ATTACK_BY_X]
    assert fight.peril("A2") == pytest.approx(1.78, abs=0.005)
    assert fight.risks("C1") == []
    fight.do("A2", rolls=[1, 4])
    assert (fight["a"].hp, fight.at()) == (16, "A2")


def test_entering_close_does_not_provoke_but_falling_back_does():
    fight = Fight(one("A1"), one("D1"))
    assert fight.risks("C1", "Sword") == []
    assert fight.risks("C1", "Sword", end="A1") == [ATTACK_BY_X]


def test_a_walker_goes_around_a_foe_if_it_has_the_movement():
    assert Fight(one("A3"), one("D2")).risks("G3") == []
    assert Fight(one("A2"), one("D1"), ".......\n.......").risks("G2") == [ATTACK_BY_X]


def test_a_mover_that_is_cut_down_does_not_act():
    fight = Fight(one("B1", hp=2), one("A1"))
    fight.do("E1", "Bow", rolls=[1, 2])
    assert (fight.state.result, fight["x"].hp) == (FOES, 20)


def test_one_reaction_a_round_and_it_may_be_kept():
    fight = Fight([one("B1"), one("B2"), one("B3"), one("C3")], one("C2"))
    fight.do("A1", rolls=[0])
    fight.advance()
    fight.do("A2", who="b", rolls=[1, 0])
    fight.advance()
    assert fight.risks("A3", who="c") == []
    fight.next_round()
    assert fight.risks("B1", end="A1") == [ATTACK_BY_X]


def test_disengage_and_a_foe_with_no_melee_attack_provoke_nothing():
    assert Fight(one("B2"), one("A2")).risks("H2", "Disengage") == []
    assert Fight(one("B2"), one("A2", actions=[BOW])).risks("H2") == []


def test_leaving_by_an_exit_provokes_and_loses_the_fight():
    fight = Fight(one("A2"), one("B2"))
    assert fight.refusal("C2", leaves=True)
    fight.do(leaves=True, rolls=[1, 3])
    assert (fight["a"].hp, fight.state.result) == (17, FOES)


def test_on_named_spots():
    assert Fight(one("door"), one("well"), None).dice("Sword", "well") == "6D against Defense 2"
    assert Fight(one("door"), one("door"), None).risks("back from door") == [ATTACK_BY_X]
    far = Fight(one("door"), one("well"), None, distances=[["door", "well", "far"]])
    assert far.refusal("well")
    assert not far.refusal("well", dash=True)
    assert "Advantage" in Fight(flier("door+30"), one("door"), None).dice("Sword", "door")
    assert "Advantage" not in Fight(flier("door+30"), one("door"), None).dice("Sword", "door+5")
    rough = Fight(one("door"), one("well"), None, scene={"sea": "moderate"})
    assert (rough.cost("well"), rough.cost("well", True)) == (None, 25)


def test_a_way_around_a_foe_is_found_afresh_once_the_foe_has_moved():
    fight = Fight(one("A1"), [one("B1"), one("E2")], ".....\n.#...\n.....")
    assert fight.cost("C1") == 30
    fight.state.put(fight["y"], fight.state.board.find("B3"))
    assert fight.cost("C1") is None
