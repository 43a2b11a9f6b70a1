"""Morale's triggers, and how a fight ends once a Group breaks."""

import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.creature import GONE
from encounters.core.scenario import HEROES
from encounters.core.state import UNDECIDED
from planner.arguments import make_policy
from planner.search.effort import Effort

KILL = [15, 6]
BROKEN = {"Foes": {"broken": True}}
CHASE = {"rules": {"chase": True}}


def band(**chief):
    return {
        "ann": hero(),
        "rat": foe(hp=1, morale=2),
        "chief": foe("H1", morale=8, **chief),
        "imp": foe("H9", hp=9, morale=12),
    }


@pytest.mark.parametrize(("leader", "breaks"), [(None, True), ("imp", False)])
def test_the_score_is_the_named_leaders_or_else_the_greatest_threats(leader, breaks):
    table = Table(groups={"Foes": {"leader": leader}}, **band())
    table.do("ann", "rat", rolls=[*KILL, 9])
    assert bool(table.state.broken[1]) == breaks


@pytest.mark.parametrize("chief", [{"conditions": ["berserk"]}, {"knacks": "fearless"}])
def test_a_berserk_leader_makes_no_morale_check(chief):
    assert "2d6" not in Table(**band(**chief)).do("ann", "rat", rolls=KILL)


def test_the_incapacitated_count_as_down():
    stun = {"attack": "cast", "damage": "0", "riders": [{"do": {"status": "paralyzed"}}]}
    table = Table(seer=foe("A5", stun, side="heroes"), imp=foe(morale=7), rat=foe("H1", morale=7))
    assert table.do("seer", "imp", rolls=[8]) == ["2d6"]
    assert table.state.broken[1]


def test_each_group_checks_morale_for_itself():
    table = Table(**band(), ox=foe("T1", morale=2, group="Herd"))
    table.do("ann", "rat", rolls=[*KILL, 12])
    table.advance()
    table.advance()
    assert (table["chief"].out, table["ox"].out, table.state.result) == (GONE, 0, UNDECIDED)


def test_hirelings_among_heroes_never_break_and_are_no_heroes():
    porter = foe("C5", side="heroes", hireling=True, hp=1, morale=2)
    table = Table(ann=hero(), porter=porter, guide={**porter, "at": "A1"}, imp=foe())
    assert table.do("imp", "porter", rolls=[3]) == ["d6"]
    assert table["porter"].out
    assert table["porter"].creature.is_extra
    assert not table["ann"].creature.is_extra


def play_out(table, policy):
    rules, state = table.rules, table.state
    player = make_policy(policy, rules, 1, Effort())
    table.begin()
    while state.result == UNDECIDED:
        unit = state.next_ready()
        if unit is None:
            rules.advance(state)
        else:
            rules.apply(state, player.order(state, unit))


@pytest.mark.parametrize("policy", ["book", "veteran"])
def test_the_chased_run_for_an_exit_and_leave_by_it(policy):
    top = {**CHASE, "map": {"exits": ["T5"]}}
    table = Table(top=top, groups=BROKEN, ann=hero("A1"), imp=foe("E5", hp=400))
    play_out(table, policy)
    assert (table.state.result, table["imp"].out, table.where("imp"), table.state.round) == (HEROES, GONE, "T5", 2)


@pytest.mark.parametrize("policy", ["random", "book", "veteran"])
@pytest.mark.parametrize(
    ("exits", "keys"),
    [([], {}), (["A1"], {}), (["L1"], {"conditions": ["restrained"]})],
    ids=["no exit", "cut off", "held"],
)
def test_the_cornered_surrender(policy, exits, keys):
    top = {**CHASE, "turn": "Foes", "map": {"exits": exits}}
    table = Table(["." * 12], top=top, groups=BROKEN, ann=hero("C1", hp=400), imp=foe("E1", hp=400, **keys))
    play_out(table, policy)
    assert (table.state.result, table["imp"].out) == (HEROES, GONE)
    assert table.state.round <= 2 or (policy == "random" and exits == ["A1"])


@pytest.mark.parametrize("policy", ["book", "veteran"])
def test_a_chase_with_no_map_ends(policy):
    table = Table(None, top=CHASE, groups=BROKEN, ann=hero("the gate"), imp=foe("the well", hp=400))
    play_out(table, policy)
    assert (table.state.result, table["imp"].out) == (HEROES, GONE)
    assert table.state.round <= 3
