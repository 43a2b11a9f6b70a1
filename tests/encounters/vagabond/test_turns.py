import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.scenario import HEROES
from encounters.core.state import DRAW, UNDECIDED
from policies.book import Book
from policies.policy import play


def ready(table):
    return [unit.id for unit in table.state.units if unit.ready]


def test_a_round_is_one_turn_for_each_group_with_heroes_first():
    table = Table(rat=foe(), ann=hero(), bo=hero("A1"), owl=foe("T1", group="Birds"))
    table.begin()
    turns = [ready(table)]
    for _ in range(3):
        table.advance()
        turns.append(ready(table))
    assert turns == [["ann", "bo"], ["rat"], ["owl"], ["ann", "bo"]]
    assert table.state.round == 2


@pytest.mark.parametrize(("end", "legal"), [("D5", True), ("E5", True), ("F5", False)])
def test_the_move_can_be_split_around_the_action(end, legal):
    table = Table(ann=hero(), rat=foe("E5"))
    assert (table.refusal("rat", "ann", to="B5", end=end) == "") == legal


@pytest.mark.parametrize(
    ("to", "dash", "legal"), [("G1", False, True), ("H1", False, False), ("M1", True, True), ("N1", True, False)]
)
def test_rush_doubles_the_move(to, dash, legal):
    assert (Table(ann=hero("A1"), rat=foe("T9")).refusal("ann", to=to, dash=dash) == "") == legal


def test_rush_takes_the_action():
    assert Table(ann=hero(), rat=foe()).refusal("ann", "rat", dash=True) == "running takes its action"


@pytest.mark.parametrize(("dexterity", "speed"), [(2, 25), (3, 25), (4, 30), (5, 30), (6, 35), (7, 35)])
def test_speed_comes_from_dexterity(dexterity, speed):
    assert Table(ann=hero(dexterity=dexterity), rat=foe())["ann"].creature.speed == speed


@pytest.mark.parametrize("ground", [":", "~"])
def test_difficult_terrain_and_deep_water_cost_double(ground):
    table = Table(grid=[f".{ground * 2}....."], ann=hero("A1"), rat=foe("H1"))
    assert (table.refusal("ann", to="E1"), table.refusal("ann", to="F1")) == ("", "it cannot get there")


@pytest.mark.parametrize(("size", "passes"), [("medium", False), ("small", True)])
def test_only_a_small_foe_can_be_walked_through(size, passes):
    table = Table(grid=["...."], ann=hero("A1"), rat=foe("B1", size=size))
    assert (table.refusal("ann", to="C1") == "") == passes
    assert table.refusal("ann", to="B1") == "that place is taken"


def test_standing_up_costs_ten_feet():
    table = Table(ann=hero("A1", conditions=["prone"]), rat=foe("T9"))
    assert table.refusal("ann", to="F1") == "it cannot get there"
    table.do("ann", to="E1")
    assert table.statuses("ann") == set()


def test_a_fight_that_nobody_can_win_is_a_draw_at_once():
    table = Table(ann=hero(armor="light", weapons=["club"]), wisp=foe(action={"damage": "1"}, immune=["physical"]))
    table.begin()
    play(table.rules, table.state, Book(table.rules, 1), Book(table.rules, 1))
    assert (table.state.result, table.state.round) == (DRAW, 1)


def pack(morale=7, **more):
    rats = {f"rat{n}": foe(f"{column}9", hp=1, morale=morale) for n, column in enumerate("BDFH")}
    return Table(ann=hero(weapons=["crossbow"]), boss=foe("T1", hp=10, morale=morale), **rats, **more)


@pytest.mark.parametrize(("rolled", "breaks"), [(7, False), (8, True)])
def test_the_first_death_checks_morale_and_over_the_score_breaks(rolled, breaks):
    table = pack()
    assert table.do("ann", "rat0", rolls=[15, 1, rolled])[-1] == "2d6"
    assert table.state.broken[table["boss"].group] == breaks


def test_morale_is_checked_again_at_half_the_group_down_and_only_once():
    table = pack()
    for rat, rolls in enumerate(([2], [], [2], [])):
        table.do("ann", f"rat{rat}", rolls=[15, 1, *rolls])
    assert table.state.result == UNDECIDED


def test_morale_is_checked_when_the_leader_drops_to_half_hp():
    table = pack()
    assert "2d6" not in table.do("ann", "boss", rolls=[15, 4])
    assert "2d6" in table.do("ann", "boss", rolls=[15, 1, 2])


def test_a_group_with_no_morale_fights_to_the_death():
    assert "2d6" not in pack(morale=None).do("ann", "rat0", rolls=[15, 1])


def test_a_broken_group_is_gone_after_its_turn_unless_chased():
    table = pack()
    table.begin()
    table.do("ann", "rat0", rolls=[15, 1, 12])
    table.advance()
    assert table.state.result == UNDECIDED
    table.advance()
    assert table.state.result == HEROES
