"""Good play, in positions where it is plain what that is. The mastermind must find it too."""

from functools import partial

import pytest
from vagabond_fights import Table, foe, hero

from planner.search.effort import Effort
from planner.search.mastermind import Mastermind
from policies.veteran.policy import Veteran

BOW = {"attack": "ranged"}
pytestmark = pytest.mark.parametrize(
    "policy", [Veteran, partial(Mastermind, effort=Effort(rollouts=160))], ids=["veteran", "mastermind"]
)


def test_it_passes_over_armor_that_it_cannot_pierce(policy):
    table = Table(ann=hero(armor="heavy"), bo=hero("E5", hp=8), rat=foe(action={"damage": "3"}))
    assert table.plan(policy)["rat"].target == table["bo"].index


def test_a_sure_kill_is_not_made_twice(policy):
    bolt = {"attack": "cast", "damage": "5"}
    table = Table(ann=hero(hp=5), bo=hero("A4", hp=5), one=foe("H5", bolt, hp=3), two=foe("H4", bolt, hp=3))
    assert len({order.target for order in table.plan(policy).values()}) == 2


def test_an_archer_steps_out_of_close_to_shoot(policy):
    table = Table(ann=hero(hp=4), rat=foe(action=BOW, hp=3))
    order = table.plan(policy)["rat"]
    assert order.action is not None
    assert table.state.board.distance(order.to, 1, table["ann"].at, 1) > 5


def test_a_brute_rushes_an_archer_that_it_cannot_yet_hit(policy):
    table = Table(ann=hero(weapons=["longbow"], hp=6), brute=foe("L5", hp=12))
    order = table.plan(policy)["brute"]
    assert (order.dash, table.state.board.distance(order.end, 1, table["ann"].at, 1)) == (True, 5)


def test_it_goes_round_a_wall_for_a_shot(policy):
    table = Table(grid=[".....", "..#..", "....."], ann=hero("A2", hp=4), rat=foe("E2", BOW))
    assert table.plan(policy)["rat"].action is not None
