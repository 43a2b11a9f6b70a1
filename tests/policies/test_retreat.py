"""Morale, flight, surrender and withdrawal, in positions where the right course is plain."""

import andrus_fights as andrus
import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.creature import GONE
from encounters.core.dice import SeededDice
from encounters.core.events import Moved, Surrendered, Withdrew
from encounters.core.scenario import FOES, HEROES
from planner.arguments import make_policy
from planner.search.effort import Effort
from planner.text.reasons import explain
from policies.book import Book
from policies.policy import play
from policies.veteran.policy import Veteran

BROKEN = {"Foes": {"broken": True}}
GRAB = {"riders": [{"do": {"status": "restrained", "for": "held"}}]}
both = pytest.mark.parametrize("policy", ["veteran", "mastermind"])


def chased(*exits, chase=True):
    return {"rules": {"chase": chase}, "turn": "Foes", "map": {"exits": list(exits)}}


def planned(table, policy):
    rules, state = table.rules, table.state
    state.round = 0
    rules.skip_to(state, FOES)
    plan = make_policy(policy, rules, 1, Effort(rollouts=40)).plan(state.copy())
    return {state.units[order.unit].id: order for order in plan.orders}, explain(rules, state, plan)


def fought(table, foes="veteran", heroes="veteran"):
    table.begin()
    players = [make_policy(name, table.rules, 1, Effort(rollouts=20)) for name in (heroes, foes)]
    play(table.rules, table.state, *players)
    return table.state.result


def test_rout_risk_is_the_chance_to_fail_over_the_hp_before_each_check():
    """2d6 is over 7 in 15 of 36. The chief is 20 HP from death and 10 from half; the imp is 4 from death."""
    groups = {"Foes": {"leader": "chief"}}
    table = Table(groups=groups, ann=hero(), chief=foe(hp=20, morale=7), imp=foe("C5", hp=4, morale=2))
    assert table.rules.estimates.rout_risk(table.state, table["imp"]) == pytest.approx(15 / 36 / 4)
    assert table.rules.estimates.rout_risk(table.state, table["chief"]) == pytest.approx(15 / 36 * (1 / 20 + 1 / 10))
    assert table.rules.estimates.rout_risk(table.state, table["ann"]) == 0


@pytest.mark.parametrize(("morale", "backs_off"), [(12, False), (4, True)])
def test_a_leader_on_the_edge_of_a_check_keeps_out_of_reach(morale, backs_off):
    band = {f"imp{row}": foe(f"T{row}", morale=morale) for row in range(1, 5)}
    chief = foe("J5", hp=400, current=201, morale=morale, speed=50)
    table = Table(groups={"Foes": {"leader": "chief"}}, ann=hero("I5"), chief=chief, **band)
    order = table.plan(Veteran)["chief"]
    assert order.action is not None
    assert (table.state.board.distance(order.end, 1, table["ann"].at, 1) > 35) == backs_off


@both
@pytest.mark.parametrize("chase", [True, False])
def test_a_fugitive_ends_its_run_out_of_the_archers_sight(policy, chase):
    grid = ["." * 30] * 2 + ["." * 18 + "#" + "." * 11] * 5 + ["." * 30] * 2
    units = {"ann": hero("A5", weapons=["longbow"]), "imp": foe("K1", hp=3)}
    table = Table(grid, top=chased("AD1", chase=chase), groups=BROKEN, **units)
    sees = table.state.board.sees
    assert sees(table["ann"].at, 1, table.plan(Book)["imp"].end, 1)
    orders, told = planned(table, policy)
    assert not sees(table["ann"].at, 1, orders["imp"].end, 1)
    assert told.intent == "flee"
    assert "nobody can strike" in told.whys[0]


def test_it_takes_the_further_exit_when_a_hero_bars_the_nearer():
    table = Table(["." * 24], top=chased("A1", "X1"), groups=BROKEN, ann=hero("C1"), imp=foe("J1", hp=400))
    assert (fought(table), table.where("imp")) == (HEROES, "X1")
    assert not any(isinstance(event, Surrendered) for event in table.events)


@both
def test_the_cornered_surrender_and_lose(policy):
    def cornered():
        return Table(["." * 12], top=chased("A1"), groups=BROKEN, ann=hero("C1"), imp=foe("E1"))

    assert planned(cornered(), policy)[1].intent == "surrender"
    table = cornered()
    assert fought(table, policy) == HEROES
    assert Surrendered(table["imp"].index) in table.events


def test_a_cornered_beast_fights():
    groups = {"Foes": {"broken": True, "doctrine": "beast"}}
    table = Table(["." * 12], top=chased("A1"), groups=groups, ann=hero("C1"), imp=foe("E1"))
    assert table.plan(Veteran)["imp"].target == table["ann"].index


@pytest.mark.parametrize(("doctrine", "covers"), [("soldier", True), ("coward", False)])
def test_a_rearguard_holds_the_door_for_the_lame(doctrine, covers):
    grid = ["...#" + "." * 10, "." * 14, "...#" + "." * 10]
    lame = {name: foe(at, hp=2, speed=5) for name, at in (("one", "E1"), ("two", "E3"))}
    groups = {"Foes": {"broken": True, "doctrine": doctrine}}
    table = Table(grid, top=chased("N2"), groups=groups, ann=hero("C2"), bo=hero("C1"), ox=foe("F2", hp=60), **lame)
    order = table.plan(Veteran)["ox"]
    assert (order.covers, order.leaves) == (covers, not covers)
    assert (table.state.board.name(order.end) in ("D2", "E2")) == covers


@pytest.mark.parametrize(("way_out", "lets_go"), [("E5", False), ("L5", True)])
def test_it_drops_a_captive_only_if_dragging_would_keep_it_from_the_exit(way_out, lets_go):
    table = Table(top=chased(way_out), ann=hero(), ape=foe(action=GRAB))
    table.do("ape", "ann", rolls=[1, 3])
    table.state.broken[table["ape"].group] = 1
    table.rules.skip_to(table.state, FOES)
    orders = Veteran(table.rules, 1).plan(table.state).orders
    assert (orders[0].lets_go, orders[-1].leaves) == (lets_go, True)
    for order in orders:
        assert table.rules.refusal(table.state, order) == ""
        table.rules.apply(table.state, order)
    assert (table["ape"].out, table.where("ann") == "A5") == (GONE, lets_go)


@both
@pytest.mark.parametrize("on_a_map", [True, False])
@pytest.mark.parametrize(("doctrine", "withdraws"), [("coward", True), ("zealot", False), (None, False)])
def test_doctrine_decides_who_withdraws_from_a_hopeless_fight(policy, on_a_map, doctrine, withdraws):
    groups = {"Foes": {"doctrine": doctrine}} if doctrine else {}
    units = {"ann": hero("A5" if on_a_map else "gate"), "imp": foe("C5" if on_a_map else "well", hp=6, current=2)}
    table = Table(["." * 8] * 9 if on_a_map else None, groups=groups, **units)
    orders, told = planned(table, policy)
    assert (orders["imp"].withdraws, told.intent == "withdraw") == (withdraws, withdraws)


def test_a_coward_stays_in_a_fight_that_it_is_winning():
    table = Table(groups={"Foes": {"doctrine": "coward"}}, ann=hero(hp=4), imp=foe(current=39))
    assert table.plan(Veteran)["imp"].action is not None


@pytest.mark.parametrize("grid", [andrus.FIELD, None], ids=["grid", "spots"])
def test_in_andrus_a_coward_withdraws_by_an_exit_and_has_lost(grid):
    places = ("A5", "A6", "P5") if grid else ("gate", "gate", "well")
    heroes = [andrus.one(at, actions=[andrus.SWORD]) for at in places[:2]]
    keys = andrus.encounter(heroes, andrus.one(places[2], hp=9), grid, initiative=["x", "a", "b"])
    keys["groups"][1]["doctrine"] = "coward"
    rules = andrus.load(keys)
    state = rules.new_state()
    state.dice, state.sink = SeededDice(1), []
    rules.begin(state)
    play(rules, state, Veteran(rules, 0), Veteran(rules, 1))
    assert (state.result, state.units[2].out, Withdrew(1) in state.sink) == (HEROES, GONE, True)


@pytest.mark.parametrize("heroes", ["book", "veteran"])
def test_heroes_run_down_a_slow_fugitive(heroes):
    table = Table(["." * 40] * 3, top=chased("AN2"), groups=BROKEN, ann=hero("A2"), imp=foe("L2", hp=1, speed=10))
    assert (fought(table, heroes=heroes), table["imp"].hp) == (HEROES, 0)


def test_an_archer_in_pursuit_shoots_and_keeps_up():
    table = Table(top=chased("T5"), groups=BROKEN, ann=hero(weapons=["longbow"]), imp=foe("M5"))
    order = table.plan(Veteran, HEROES)["ann"]
    assert order.action is not None
    assert table.state.board.distance(order.end, 1, table["imp"].at, 1) <= 35


@both
def test_one_sturdy_fugitive_draws_the_parting_blow_from_a_frail_one(policy):
    boxer = {"at": "H5", "class": "Pugilist", "level": 1}
    band = {"imp": foe("I5", hp=1), "ox": foe("J3", hp=60), "boar": foe("J7", hp=50)}

    def table():
        return Table(top=chased("N5"), groups=BROKEN, ann=boxer, **band)

    assert [name for name, order in planned(table(), policy)[0].items() if order.covers] == ["ox"]
    played = table()
    assert fought(played, policy) == HEROES
    assert (played["imp"].out, played["boar"].hp) == (GONE, 50)
    assert sum(isinstance(event, Moved) and event.unit == played["boar"].index for event in played.events) == 1


@pytest.mark.parametrize(("initiative", "covers"), [(["x", "y", "a"], True), (["x", "a", "y"], False)])
def test_in_andrus_the_blow_is_drawn_only_for_an_ally_who_runs_before_it_comes_back(initiative, covers):
    band = [andrus.one("F3"), andrus.one("E4", hp=1)]
    keys = andrus.encounter(andrus.one("D4", actions=[andrus.SWORD]), band, ["." * 12] * 7, initiative=initiative)
    keys["groups"][1]["broken"], keys["map"]["exits"] = True, ["L4"]
    rules = andrus.load(keys)
    state = rules.new_state()
    state.dice = SeededDice(1)
    rules.begin(state)
    assert Veteran(rules, 1).order(state, state.units[1]).covers == covers
