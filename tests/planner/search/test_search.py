import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.dice import SeededDice
from encounters.core.scenario import FOES
from encounters.core.state import snapshot
from encounters.files.load import load_encounter
from planner.search.allocation import Intent, allocate
from planner.search.candidates import options_for
from planner.search.drafts import drafts
from planner.search.effort import Effort, SearchBudget
from planner.search.mastermind import Mastermind
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings, Style


def foes_turn(name, seed=1):
    rules = load_encounter(name)
    state = rules.new_state()
    state.dice = SeededDice(1)
    rules.skip_to(state, FOES)
    state.dice = SeededDice(seed)
    return rules, state


def assert_legal(rules, state, orders):
    trial = state.copy()
    assert sorted(order.unit for order in orders) == sorted(unit.index for unit in rules.to_act(trial))
    for order in orders:
        if not trial.units[order.unit].ready:
            rules.give_turn(trial, trial.units[order.unit])
        assert rules.refusal(trial, order) == ""
        rules.rehearse(trial, order)


@pytest.mark.parametrize("name", ["toll-bridge", "gull-rock"])
def test_every_draft_is_legal_and_they_differ(name):
    rules, state = foes_turn(name)
    found = list(drafts(Veteran(rules, 1), state, SearchBudget(Effort(rollouts=1)), SearchSettings()))
    for draft in found:
        assert_legal(rules, state, draft.plan.orders)
    assert len({frozenset(order.key() for order in draft.plan.orders) for draft in found}) >= 4


@pytest.mark.parametrize("effort", [Effort(seconds=0), Effort(rollouts=0), Effort(rollouts=1)])
def test_with_no_time_at_all_the_plan_is_the_veterans(effort):
    rules, state = foes_turn("toll-bridge")
    plan = Mastermind(rules, 1, effort).plan(state)
    assert [order.key() for order in plan.orders] == [order.key() for order in Veteran(rules, 1).plan(state).orders]


def test_search_spends_its_rollouts_and_neither_reads_nor_changes_the_fight():
    plans = []
    for coming_dice in (1, 2):
        rules, state = foes_turn("toll-bridge", coming_dice)
        before = snapshot(state)
        found = Mastermind(rules, 7, Effort(rollouts=40)).search(state, 1)
        assert (snapshot(state), found.rollouts) == (before, 40)
        plans.append([order.key() for order in found.plans[0].orders])
    assert plans[0] == plans[1]


def allocated(table):
    table.rules.skip_to(table.state, FOES)
    veteran = Veteran(table.rules, 1)
    veteran.scorer.style = Style(caution=0)
    options = [options_for(veteran, table.state, unit) for unit in table.rules.to_act(table.state)]
    return [
        option.order for option in allocate(table.state, veteran.scorer, options, Intent("", veteran.scorer.style), 60)
    ]


def test_the_solver_gives_a_doorway_to_the_harder_hitter():
    table = Table(grid=["#..", "...", "#.."], top={"map": {"walls": [["B2", "B1"], ["B2", "B3"]]}},
                  ann=hero("A2"), weak=foe("C1", speed=10), strong=foe("C3", {"damage": "4d6"}, speed=10))  # fmt: skip
    assert [order.unit for order in allocated(table) if order.action] == [table["strong"].index]


def test_the_solver_pairs_up_for_a_flank():
    table = Table(ann=hero("A3"), bo=hero("A7"), one=foe("C3", speed=25), two=foe("C7", speed=25))
    assert len({order.target for order in allocated(table)}) == 1


def test_an_archer_is_offered_a_shot_and_then_the_nearest_square_out_of_sight():
    grid = ["." * 13] * 2 + [".....#......."] + ["." * 13] * 2
    table = Table(grid=grid, ann=hero("A3", weapons=["longbow"]), bow=foe("G1", {"attack": "ranged"}))
    table.rules.skip_to(table.state, FOES)
    shots = [option for option in options_for(Veteran(table.rules, 1), table.state, table["bow"]) if option.wounds]
    assert "G3" in {table.state.board.name(option.end) for option in shots}


def test_in_a_corridor_every_square_is_a_candidate_to_shoot_from_and_to_end_in():
    table = Table(grid=["...."], ann=hero("A1"), rat=foe("D1", {"attack": "ranged"}))
    table.rules.skip_to(table.state, FOES)
    orders = [option.order for option in options_for(Veteran(table.rules, 1), table.state, table["rat"])]
    name = table.state.board.name
    assert {name(order.to) for order in orders if order.action} == {"B1", "C1", "D1"}
    assert {name(order.end) for order in orders if order.action and name(order.to) == "D1"} == {"B1", "C1", "D1"}
