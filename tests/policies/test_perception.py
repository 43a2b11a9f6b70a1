"""Foes never act on the place of a hero that they cannot perceive."""

import json
from dataclasses import replace

import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.creature import UNSEEN
from encounters.core.dice import SeededDice
from encounters.core.scenario import FOES
from encounters.core.state import DRAW
from planner.arguments import POLICIES
from planner.planning import plan
from policies.book import Book
from policies.perception import as_known
from policies.policy import play
from policies.random import Random
from policies.veteran.policy import Veteran

HIDDEN = ["invisible"]


def planned(folder, policy, at, conditions=HIDDEN, alone=False):
    heroes = [{"is": "Hunter 2", "id": "ghost", "at": at, "hp": 2, "conditions": conditions}]
    heroes += [] if alone else [{"is": "Vanguard 2", "id": "brann", "at": "C3"}]
    foes = [{"is": "Goblin", "count": 2, "at": ["H2", "H4"]}, {"is": "Goblin Archer", "at": "L3"}]
    groups = [{"side": "heroes", "members": heroes}, {"side": "foes", "members": foes}]
    file = folder / "fight.json"
    file.write_text(json.dumps({"ruleset": "vagabond", "map": {"grid": ["." * 12] * 6}, "groups": groups}))
    return replace(plan(file, policy=policy, rollouts=60, seed=3), search=None)


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("policy", POLICIES)
def test_the_whole_plan_is_the_same_wherever_the_unseen_hero_stands(tmp_path, policy, alone):
    first, *others = (planned(tmp_path, policy, at, alone=alone) for at in ("A6", "D3", "J6"))
    assert others == [first, first]
    assert not any("ghost" in order.targets for order in first.orders)
    assert any("Ghost is unseen" in note for note in first.notes)


def test_the_same_hero_in_plain_sight_draws_the_attacks(tmp_path):
    assert any("ghost" in order.targets for order in planned(tmp_path, "veteran", "J6", []).orders)


def is_known(table):
    state = table.rules.new_state()
    table.rules.skip_to(state, FOES)
    return as_known(table.rules, state).units[table["ann"].index].out != UNSEEN


def test_one_member_who_is_close_or_has_the_senses_tells_its_group():
    ann = hero("A5", conditions=HIDDEN)
    assert not is_known(Table(ann=ann, rat=foe("H5"), pal=foe("C5")))
    assert is_known(Table(ann=ann, rat=foe("H5"), pal=foe("B5")))
    assert is_known(Table(ann=ann, rat=foe("H5"), pal=foe("C5", knacks=["blindsight"])))
    assert not is_known(Table(ann=ann, rat=foe("H5"), stranger=foe("B5", group="Others")))


def test_darkness_and_blindness_do_not_hide_a_place():
    assert is_known(Table(top={"scene": {"light": "dark"}}, ann=hero(), rat=foe("H5")))
    assert is_known(Table(ann=hero(), rat=foe("H5", conditions=["blinded"])))


@pytest.mark.parametrize("policy", [Book, Veteran])
def test_a_foe_that_runs_into_the_unseen_attacks_it(policy):
    table = Table(grid=["." * 8], ann=hero("A1"), ghost=hero("C1", conditions=HIDDEN), rat=foe("F1"))
    table.rules.give_turn(table.state, table["rat"])
    order = policy(table.rules, 1).next_order(table.state, table["rat"])
    assert (order.target, order.to) == (table["ghost"].index, table.place("D1"))


def test_foes_who_know_of_nobody_cast_about():
    table = Table(ann=hero(conditions=HIDDEN), rat=foe("J5"))
    assert table.plan(Veteran)["rat"].end != table["rat"].at


@pytest.mark.parametrize("policy", [Random, Book, Veteran])
@pytest.mark.parametrize("grid", [["......", "..#...", "......"], None], ids=["map", "no map"])
def test_fights_with_the_unseen_are_legal_and_get_decided(policy, grid):
    at = ["A1", "A3", "F1", "F3"] if grid else ["door", "door", "pit", "pit"]
    ann = hero(at[0], hp=8, weapons=["longbow"], conditions=HIDDEN)
    rules = Table(grid, ann=ann, bo=hero(at[1], hp=4), one=foe(at[2], hp=6), two=foe(at[3], hp=6)).rules
    for seed in range(5):
        state = rules.new_state()
        state.dice = SeededDice(seed)
        rules.begin(state)
        players = [Veteran(rules, seed), policy(rules, seed)]
        for _ in range(30):
            first = state.next_ready()
            if state.result >= 0:
                break
            if first is None:
                rules.advance(state)
                continue
            order = players[first.side].next_order(state, first)
            assert rules.refusal(state, order) == ""
            rules.apply(state, order)
        play(rules, state, *players)
        assert state.result != DRAW
