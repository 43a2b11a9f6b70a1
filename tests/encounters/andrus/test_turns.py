from andrus_fights import Fight, encounter, load, one
from typed_dice import with_answers

from encounters.core.dice import SeededDice
from encounters.core.scenario import FOES
from encounters.core.state import DRAW, UNDECIDED


def opened(successes, **keys):
    rules = load(encounter([one("A1"), one("A2", speed=4)], [one("H1"), one("H2")], **keys))
    state = rules.new_state()
    with_answers(state, rules.begin, [[count] for count in successes])
    return rules, state


def order_of(state):
    return "".join(state.units[index].id for index in state.order)


def test_initiative_is_by_successes_then_speed():
    _, state = opened([2, 2, 0, 3])
    assert order_of(state) == "ybax"
    assert [unit.id for unit in state.units if unit.ready] == ["y"]


def test_the_gm_can_type_the_order():
    assert order_of(opened([], initiative=["x", "a", "y", "b"])[1]) == "xayb"


def test_turn_rotates_the_order():
    assert order_of(opened([2, 2, 0, 3], turn="a")[1]) == "axyb"


def test_a_group_is_listed_in_the_order_that_it_will_next_act():
    rules, state = opened([], initiative=["x", "a", "y", "b"])
    rules.advance(state)
    rules.advance(state)
    assert [unit.id for unit in rules.to_act(state)] == ["y", "x"]


def test_skipping_to_a_side_changes_nobody():
    rules = load(encounter(one("A1"), one("H1", ["immobilized"], body=50), initiative=["a", "x"]))
    state = rules.new_state()
    rules.skip_to(state, FOES)
    assert state.next_ready().id == "x"
    assert state.next_ready().conditions


def test_the_fallen_get_no_turn():
    fight = Fight(one("A1"), [one("B1", hp=1), one("H1")])
    fight.do(action="Sword", rolls=[2])
    fight.advance()
    assert fight["y"].ready


def test_a_fight_is_a_draw_after_a_hundred_rounds_or_when_nobody_can_be_hurt():
    for actions, rounds in (({}, 100), ({"actions": []}, 1)):
        fight = Fight(one("A1", **actions), one("H1", **actions))
        fight.state.dice = SeededDice(1)
        while fight.state.result == UNDECIDED:
            fight.rules.advance(fight.state)
        assert (fight.state.result, fight.state.round) == (DRAW, rounds)
