"""Moves that would make a GM sigh."""

from functools import partial

import andrus_fights as andrus
import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.events import Hurt, RoundBegan
from encounters.core.scenario import FOES
from planner.search.effort import Effort
from planner.search.mastermind import Mastermind
from policies.policy import play
from policies.veteran.policy import Veteran

both = pytest.mark.parametrize(
    "policy", [Veteran, partial(Mastermind, effort=Effort(rollouts=60))], ids=["veteran", "mastermind"]
)


@both
def test_a_slow_brawler_does_not_step_back_from_one_who_simply_follows(policy):
    table = Table(ann=hero("H5"), husk=foe("I5", hp=1, speed=20))
    order = table.plan(policy)["husk"]
    assert (order.action is not None, order.end) == (True, order.to)


@both
def test_casters_do_not_spend_uses_on_a_status_that_is_already_there(policy):
    rile = {"name": "Rile", "attack": "cast", "save": "will", "recharge": "3/Day"}
    rile["riders"] = [{"do": {"status": "berserk", "for": "Cd6"}}]
    mages = {name: foe(at, actions=[rile, {"name": "Poke", "damage": "d4"}]) for name, at in (("a", "E4"), ("b", "E6"))}
    table = Table(ann=hero(conditions=["berserk"]), **mages)
    assert [order.action.name for order in table.plan(policy).values()] == ["Poke", "Poke"]


@both
def test_a_combo_is_preferred_to_one_of_its_parts(policy):
    parts = [{"name": "Claw", "damage": "d4"}, {"name": "Bite", "damage": "d4"}]
    table = Table(ann=hero(), ghast=foe(actions=[*parts, {"name": "Rend", "combo": ["Claw", "Claw", "Bite"]}]))
    assert table.plan(policy)["ghast"].action.name == "Rend"


@both
def test_two_sides_that_would_each_rather_be_charged_still_come_to_blows(policy):
    table = Table(["." * 24] * 5, ann=hero("A3", hp=10), brute=foe("X3", hp=10))
    table.begin()
    play(table.rules, table.state, Veteran(table.rules, 0), policy(table.rules, 1), 8)
    first = next(number for number, event in enumerate(table.events) if isinstance(event, Hurt))
    assert sum(isinstance(event, RoundBegan) for event in table.events[:first]) <= 6


@both
def test_beasts_do_not_stand_and_be_shot_from_across_a_chasm(policy):
    units = {"ann": hero("A2", hp=4, weapons=["longbow"]), "bear": foe("L2", hp=200, current=190)}
    table = Table(["..xxxxxxxx...."] * 3, {"x": "chasm"}, groups={"Foes": {"doctrine": "beast"}}, **units)
    table.state.round = 2
    table.rules.skip_to(table.state, FOES)
    assert policy(table.rules, 1).plan(table.state).orders[0].withdraws


@both
def test_a_flying_archer_in_a_corner_moves_far_enough_not_to_sink(policy):
    archer = andrus.flier("B2+20", hp=6, actions=[andrus.BOW])
    rules = andrus.load(andrus.encounter(andrus.one("L4"), archer, "\n".join(["." * 14] * 7), initiative=["x", "a"]))
    state = rules.new_state()
    rules.skip_to(state, FOES)
    order = policy(rules, 1).plan(state).orders[0]
    assert order.action is not None
    assert rules.estimates.peril(state, state.units[1], order) == 0
