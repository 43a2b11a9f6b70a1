import pytest
from scripted import GAMES, begun, pass_turns, played, post, text, thug, told, unit

import foemind
from encounters.core import events
from encounters.core.creature import DOWN, GONE, WAITING
from encounters.core.orders import Order
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import UNDECIDED
from encounters.core.triggers import keep_from, review
from planner.arguments import make_policy
from planner.search.effort import Effort
from planner.search.results import SearchResult
from planner.text.events import narrate

pytestmark = pytest.mark.parametrize("game", GAMES)
SIDES = [thug("hero", "A1")], [thug("boss", "M3"), thug("late", "Y3")]


def test_reinforcements_enter_once_as_their_round_starts(game):
    rules, state = begun(game, *SIDES, triggers=[{"when": "round 3", "enter": "late", "say": "A horn."}])
    pass_turns(rules, state, 2)
    assert unit(state, "late").out == WAITING
    pass_turns(rules, state, 5)
    assert narrate(state.scenario, state.sink)[2:4] == [
        "Round 3.",
        'Trigger: round 3. Read out: "A horn." Late enters at Y3.',
    ]
    assert len(told(state, events.TriggerFired)) == len(told(state, events.Arrived)) == 1


def test_they_take_the_nearest_free_place(game):
    _, state = begun(game, *SIDES, triggers=[{"when": "round 1", "enter": "late", "at": "M3"}])
    assert state.distance(unit(state, "late"), unit(state, "boss")) == 5


@pytest.mark.parametrize(
    ("when", "how", "result"),
    [
        ("round 4", DOWN, UNDECIDED),
        ("boss dies", DOWN, UNDECIDED),
        ("boss dies", GONE, HEROES),
        ("hero dies", DOWN, HEROES),
    ],
)
def test_a_side_has_not_lost_while_reinforcements_are_sure_to_come(game, when, how, result):
    _, state = begun(game, *SIDES, triggers=[{"when": when, "enter": "late"}])
    state.remove(unit(state, "boss"), how)
    assert state.result == result


def test_a_fight_goes_on_through_a_lull_to_the_second_wave(game):
    foes = [post("boss", "B1", hp=1), post("late", "B2", hp=1)]
    state = played(game, [thug("hero", "A1")], foes, triggers=[{"when": "round 9", "enter": "late"}])
    assert (state.result, unit(state, "late").out) == (HEROES, DOWN)
    assert state.round >= 9


def test_the_first_death_of_a_group_brings_them_at_once(game):
    foes = [post("boss", "B1", hp=1), thug("late", "Y3")]
    state = played(
        game, [thug("hero", "A1")], foes, triggers=[{"when": "first death in Gang", "enter": "late"}], rounds=8
    )
    after = state.sink[state.sink.index(events.Fell(1)) :]
    assert next(event for event in after if isinstance(event, events.Arrived | events.RoundBegan)).unit == 2


@pytest.mark.parametrize(("hp", "usable", "doctrine"), [(21, ["Club"], "ruthless"), (20, ["Frenzy"], "zealot")])
def test_half_hp_changes_actions_and_doctrine(game, hp, usable, doctrine):
    phase = {
        "when": "boss at half HP",
        "unlock": {"boss": "frenzy"},
        "lock": {"boss": "Club"},
        "doctrine": {"gang": "zealot"},
    }
    rules, state = begun(game, *SIDES, triggers=[phase])
    before, boss = state.copy(), unit(state, "boss")
    boss.hp = hp
    review(state)
    for one, actions in ((boss, usable), (unit(state, "late"), ["Club", "Frenzy"])):
        rules.give_turn(state, one)
        assert [action.name for action in one.creature.actions if rules.can_use(state, one, action)] == actions
    assert state.copy().doctrines[1].name == doctrine
    state.load(before)
    assert (state.fired, state.doctrines[1].name) == (0, "ruthless")


def test_a_locked_action_is_not_used_out_of_turn_either(game):
    sides = [thug("hero", "C3")], [thug("boss", "D3")]
    rules, state = begun(game, *sides, triggers=[{"when": "round 9", "unlock": {"boss": "Frenzy"}}], turn="hero")
    rules.apply(state, Order(0, state.board.find("A3")))
    assert [event.action for event in told(state, events.Acted)] == (["Club"] if game == "andrus" else [])


@pytest.mark.parametrize("policy", ["veteran", "mastermind"])
def test_heroes_do_not_act_on_reinforcements_that_have_not_come(game, policy):
    def plan(late):
        rules, state = begun(
            game, SIDES[0], [thug("boss", "E3"), late], triggers=[{"when": "round 2", "enter": "late"}], turn="hero"
        )
        player = make_policy(policy, rules, 1, Effort(rollouts=40))
        found = player.search(state, 1) if policy == "mastermind" else SearchResult([player.plan(state)])
        return [order.key() for order in found.plans[0].orders], found.win_rates

    assert plan(thug("late", "D2")) == plan(post("late", "Y3"))


def test_a_side_counts_on_its_own_reinforcements_only(game):
    for side, is_coming in ((FOES, True), (HEROES, False)):
        _, state = begun(game, *SIDES, triggers=[{"when": "round 2", "enter": "late"}])
        keep_from(state, side)
        assert state.is_coming(unit(state, "late")) == is_coming


@pytest.mark.parametrize(
    ("now", "keys", "units", "is_told"),
    [
        (2, {}, ["boss"], False),
        (3, {}, ["boss", "late"], True),
        (3, {"fired": True}, ["boss", "late"], False),
        (4, {}, ["boss", "late"], False),
        (4, {"fired": False}, ["boss", "late"], True),
    ],
)
def test_plan_works_mid_fight(game, tmp_path, now, keys, units, is_told):
    path = tmp_path / "fight.json"
    path.write_text(text(game, *SIDES, round=now, triggers=[{"when": "round 3", "enter": "late", **keys}]))
    plan = foemind.plan(path, policy="veteran", seed=1)
    assert sorted(order.unit for order in plan.orders) == units
    assert any("Late enters at Y3." in note for note in plan.notes) == is_told
