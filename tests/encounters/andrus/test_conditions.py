import pytest
from andrus_fights import Fight, mean, one


@pytest.mark.parametrize(
    ("conditions", "dice"),
    [
        (["restrained"], 4),
        (["immobilized"], 4),
        (["restrained", "immobilized"], 4),
        (["blinded"], 3),
        (["frightened"], 4),
        (["exhausted"], 5),
        (["blinded", "exhausted"], 2),
        (["blinded", "frightened", "restrained"], 1),
    ],
)
def test_conditions_take_dice_from_attacks(conditions, dice):
    assert Fight(one("A1", conditions), one("B1")).dice() == f"{dice}D against Defense 2"


@pytest.mark.parametrize("condition", ["prone", "restrained", "immobilized", "stunned", "blinded"])
def test_conditions_give_attackers_advantage(condition):
    assert Fight(one("A1"), one("B1", [condition])).dice() == "6D against Defense 2, Advantage"


def test_the_blind_gain_nothing_against_the_blind():
    assert Fight(one("A1", ["blinded"]), one("B1", ["blinded"])).dice() == "3D against Defense 2"


def test_a_prone_target_is_harder_to_shoot():
    assert Fight(one("A1"), one("D1", ["prone"])).dice("Bow") == "5D against Defense 2"


def test_the_prone_stand_with_a_minor_action_or_strike_two_dice_down():
    fight = Fight(one("A1", ["prone"]), one("B1"))
    assert mean(fight.odds(stays_down=True)) == pytest.approx(1.07, abs=0.005)
    assert mean(fight.odds()) == pytest.approx(1.78, abs=0.005)
    assert fight.describe_move(action="Sword").manner == ["Stand up (Minor Action)."]
    fight.do(action="Sword", rolls=[0])
    assert fight.conditions() == []


@pytest.mark.parametrize(("successes", "after"), [(1, ["restrained"]), (2, [])])
def test_the_restrained_cannot_move_and_may_break_free(successes, after):
    fight = Fight(one("A1", ["restrained"]), one("H1"))
    assert fight.cost("B1") is None
    fight.do(rolls=[successes])
    assert fight.conditions() == after


@pytest.mark.parametrize(("successes", "after"), [(2, ["immobilized"]), (3, [])])
def test_immobilized_ends_on_a_body_save(successes, after):
    fight = Fight(one("A1"), one("H1", ["immobilized"]))
    fight.advance([successes])
    assert fight.conditions("x") == after


def test_the_stunned_lose_one_turn_and_their_reaction():
    fight = Fight(one("A1"), one("B1", ["stunned"]))
    assert fight.risks("A4") == []
    fight.advance()
    assert fight.state.next_ready() is None
    fight.advance()
    assert fight.conditions("x") == []


def test_the_frightened_do_not_approach_while_the_source_is_present():
    fight = Fight([one("C1", ["frightened"]), one("G1")], [one("F1", hp=1), one("C9")])
    assert (fight.cost("D1"), fight.cost("B1")) == (None, 5)
    fight.advance()
    fight.do(action="Sword", who="b", rolls=[2])
    fight.next_round()
    assert fight.cost("D1") == 5
    assert fight.dice("Bow", target="y") == "6D against Defense 2"


def test_the_exhausted_move_half_as_far():
    fight = Fight(one("A1", ["exhausted"]), one("Z9"))
    assert [fight.cost("D1"), fight.cost("E1"), fight.cost("G1", True), fight.cost("H1", True)] == [15, None, 30, None]
