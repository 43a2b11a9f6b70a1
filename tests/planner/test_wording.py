from running import sample

from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
from encounters.files.load import load_encounter
from planner.arguments import find_action, find_unit
from planner.text.orders import instruction


def said(name, path, action=None, backup=NOBODY, back=()):
    rules = load_encounter(sample("bog"))
    state = rules.new_state()
    unit = find_unit(state, name)
    rules.give_turn(state, unit)
    path, back = (list(map(state.board.find, places)) for places in (path, back))
    order = Order(unit.index, path[-1]) if action is None else Order(unit.index, path[-1], find_action(unit, action), 0)
    order.end = (path + back)[-1]
    return instruction(rules, state, order, path, back, backup)


def test_a_second_target_is_named_in_case_the_first_is_down():
    assert said("hulk", ["H4"], "clod", backup=1).startswith(
        "stays at H4. Clod at Ash (2d4), or at Fen if Ash is down."
    )


def test_a_move_after_acting_comes_last():
    assert said("hulk", ["H4"], "clod", back=["I4"]).endswith(" Then to I4.")


def test_a_way_that_is_not_straight_names_its_corner():
    assert said("ash", ["B3", "C3", "D2", "D1"]) == "B3 -> D1 by C3."


def test_doing_nothing_is_said():
    assert said("hulk", ["H4"]) == "stays at H4. Waits."
