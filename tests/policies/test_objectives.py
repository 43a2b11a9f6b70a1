import pytest
from scripted import GAMES, begun, pass_turns, played, post, text, thug, told, unit

import foemind
from encounters.core import events
from encounters.core.creature import DOWN, GONE
from encounters.core.orders import Order
from encounters.core.scenario import FOES, HEROES, NOBODY
from encounters.core.state import UNDECIDED
from encounters.core.triggers import review
from planner.search.evaluation import Evaluation
from planner.text.events import narrate
from policies.veteran.appraisal import appraise
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings

pytestmark = pytest.mark.parametrize("game", GAMES)


def feet(state, id, place):
    return state.board.distance(unit(state, id).at, 1, state.board.find(place), 1)


def stand(rules, state, id):
    one = unit(state, id)
    rules.give_turn(state, one)
    rules.apply(state, Order(one.index, one.at))


def test_a_delay_is_won_as_its_last_round_ends(game):
    rules, state = begun(game, [thug("hero", "A1")], [thug("foe", "Y1")], "delay 3")
    pass_turns(rules, state, 3)
    assert state.result == UNDECIDED
    pass_turns(rules, state, 9)
    assert (state.result, state.round) == (FOES, 3)
    assert narrate(state.scenario, state.sink)[-1].endswith("to delay through round 3, is met: the foes win.")


def test_delayers_do_not_close_in(game):
    sides = [post("hero", "A1")], [thug("foe", "Y1")]
    assert feet(played(game, *sides, "delay 2"), "foe", "Y1") == 0
    assert feet(played(game, *sides, rounds=2), "foe", "Y1") > 30


@pytest.mark.parametrize(("guard_at", "result"), [("D3", UNDECIDED), ("E3", HEROES)])
def test_a_place_is_lost_when_only_an_enemy_is_close_to_it(game, guard_at, result):
    rules, state = begun(game, [thug("hero", "B3")], [thug("foe", guard_at)], "guard C3")
    assert state.result == UNDECIDED
    pass_turns(rules, state, 2)
    assert state.result == result


def test_guards_go_to_their_place_and_are_not_drawn_off(game):
    state = played(game, [post("hero", "A1")], [thug("one", "P1"), thug("two", "P2")], "guard Y3", rounds=2)
    assert max(feet(state, "one", "Y3"), feet(state, "two", "Y3")) <= 20


def test_one_guard_stays_while_another_intercepts(game):
    state = played(game, [thug("hero", "T3")], [thug("one", "Y2"), thug("two", "W1")], "guard Y3", rounds=1, turn="two")
    assert feet(state, "one", "Y3") <= 5
    assert any(event.unit == 2 and event.targets == (0,) for event in told(state, events.Acted))


def test_the_last_guard_does_not_stand_and_be_shot(game):
    rules, state = begun(game, [thug("hero", "Q3")], [thug("foe", "X3")], "guard Y3", turn="foe")
    veteran, guard = Veteran(rules, 1), unit(state, "foe")
    assert veteran.order(state, guard).end == guard.at
    state.hurt(guard, 5, unit(state, "hero"))
    assert veteran.order(state, guard).end != guard.at


def test_an_unguarded_place_is_taken(game):
    state = played(game, [post("hero", "A1")], [thug("foe", "Y1")], theirs="guard T3")
    assert (state.result, state.round) == (FOES, 1)


def test_the_enemy_goes_for_a_guarded_creature_and_its_fall_decides(game):
    heroes = [thug("knight", "C1"), post("heir", "C3", hp=1)]
    state = played(game, heroes, [thug("foe", "D2")], theirs="guard heir", turn="foe")
    assert (state.result, unit(state, "heir").out, unit(state, "knight").out) == (FOES, DOWN, 0)


@pytest.mark.parametrize("policy", ["veteran", "mastermind"])
def test_a_thief_grabs_and_runs(game, policy):
    state = played(game, [post("hero", "A1")], [thug("foe", "R3")], "seize U3", policy=policy)
    assert (state.result, unit(state, "foe").out, feet(state, "foe", "Z1")) == (FOES, GONE, 0)
    assert state.round == 2
    assert told(state, events.PrizeTaken) == [events.PrizeTaken(1, 0)]


def test_a_watched_prize_cannot_be_picked_up(game):
    rules, state = begun(game, [thug("hero", "B3")], [thug("foe", "D3")], "seize C3")
    stand(rules, state, "foe")
    assert state.carriers[0] == NOBODY


def test_a_prize_drops_where_its_carrier_falls(game):
    foes = [thug("one", "M3"), thug("two", "N3")]
    rules, state = begun(game, [thug("hero", "A1")], foes, {"seize": "C3", "carrier": "one"})
    state.remove(unit(state, "one"), DOWN)
    review(state)
    assert (state.carriers[0], state.board.name(state.prizes[0])) == (NOBODY, "M3")
    stand(rules, state, "two")
    assert state.carriers[0] == state.copy().carriers[0] == unit(state, "two").index


def test_a_creature_is_brought_down_and_carried_off(game):
    heroes = [post("far", "A1"), post("heir", "V3", hp=1)]
    state = played(game, heroes, [thug("foe", "U3")], "seize heir", turn="foe")
    assert (state.result, unit(state, "foe").out, unit(state, "heir").out) == (FOES, GONE, DOWN)


def test_a_guard_against_a_theft_has_not_lost_until_the_prize_is_gone(game):
    heroes = [thug("knight", "A1"), post("heir", "V3", hp=0)]
    rules, state = begun(game, heroes, [thug("foe", "U3")], "seize heir", "guard heir")
    pass_turns(rules, state, 2)
    assert state.result == UNDECIDED


@pytest.mark.parametrize(("defender_at", "result"), [("F3", UNDECIDED), ("G3", FOES)])
def test_a_ship_is_taken_with_no_defender_within_15_ft_of_the_helm(game, defender_at, result):
    rules, state = begun(game, [thug("hero", defender_at)], [thug("foe", "B3")], "take the ship at C3")
    pass_turns(rules, state, 2)
    assert state.result == result


def test_boarders_make_for_the_helm(game):
    state = played(game, [post("hero", "A1")], [thug("foe", "R3")], "take the ship at Y3")
    assert (state.result, state.round) == (FOES, 1)


def test_boarders_clear_the_helm_before_an_easier_target(game):
    heroes = [thug("mate", "F3"), thug("cook", "A1", hp=30)]
    state = played(game, heroes, [thug("foe", "D3")], "take the ship at I3", turn="foe", rounds=1)
    assert told(state, events.Acted)[0].targets == (0,)


def test_a_harmless_charge_is_still_the_target(game):
    heroes = [thug("knight", "C1", hp=10), post("heir", "C3", hp=20)]
    state = played(game, heroes, [thug("foe", "D2")], theirs="guard heir", turn="foe", rounds=1)
    assert told(state, events.Acted)[0].targets == (1,)


def test_a_theft_with_no_map(game):
    keys = {"map": None, "distances": [["door", "altar", "far"], ["altar", "stair", "near"]]}
    state = played(game, [post("hero", "door")], [thug("foe", "stair")], "seize altar", **keys)
    assert (state.result, unit(state, "foe").out, state.round) == (FOES, GONE, 2)


def test_the_search_scores_progress(game):
    def chance(at, **keys):
        rules, state = begun(game, [thug("hero", "A1")], [thug("foe", at)], {"seize": "M3", **keys})
        return Evaluation(rules, appraise(rules), SearchSettings()).win_chance(state, FOES)

    assert 0.5 < chance("Y3") < chance("O3") < chance("O3", carrier="foe") < chance("Y3", carrier="foe") < 1


def test_plan_and_simulate_name_the_objective(game, tmp_path):
    path = tmp_path / "fight.json"
    path.write_text(text(game, [post("hero", "A1")], [thug("foe", "X1")], {"seize": "M3", "carrier": "foe"}))
    plan = foemind.plan(path, rollouts=20, seed=1)
    assert any(note.startswith("Objective of Gang: seize the prize from M3") for note in plan.notes)
    assert (plan.orders[0].leaves, plan.orders[0].why) == (True, "It escapes with the prize.")
    run = foemind.simulate(path, fights=3, workers=1)
    assert run.foes_win == 1
    assert "The foes win when one of the group leaves by an exit" in run.objectives[0]
