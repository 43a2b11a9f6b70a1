import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.orders import Order
from encounters.core.scenario import FOES
from planner.search.effort import Effort
from planner.search.endgame import Endgame
from planner.search.mastermind import Mastermind
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings


def duel():
    """Neither can move. The foe strikes first and lands 45%; the Hero then hits 55%. A Crit defence strikes back."""
    table = Table(grid=[".."], ann=hero("A1", hp=1, weapons=["club"]), rat=foe("B1", {"damage": "1"}, hp=1))
    table.rules.skip_to(table.state, FOES)

    def orders_of(state, unit):
        return [Order(unit.index, unit.at), Order(unit.index, unit.at, table.action("rat"), table["ann"].index)]

    return table, Endgame(Veteran(table.rules, 1), FOES, orders_of)


def test_a_duel_is_solved_exactly():
    table, endgame = duel()
    assert endgame.solve(table.state, lambda steps: True)
    goes_on = (0.50 + 0.05 * 0.45) * 0.45
    assert endgame.value(table.state) == pytest.approx(0.45 / (1 - goes_on), abs=1e-3)
    (_, waiting), (_, striking) = endgame.worths(table.state)
    assert waiting == pytest.approx(0.45 * striking, abs=1e-3)


def test_it_gives_up_when_told_to():
    table, endgame = duel()
    assert not endgame.solve(table.state, lambda steps: steps < 3)


@pytest.mark.parametrize("endgame", [True, False])
def test_the_mastermind_solves_a_small_fight_unless_told_not_to(endgame, monkeypatch):
    solved, solve = [], Endgame.solve
    monkeypatch.setattr(Endgame, "solve", lambda *given: solved.append(solve(*given)) or solved[-1])
    table, _ = duel()
    found = Mastermind(table.rules, 1, Effort(rollouts=400), SearchSettings(endgame=endgame)).search(table.state, 1)
    assert found.plans[0].orders[0].action.name == "Hit"
    assert solved == [True] * endgame


def test_it_stops_in_the_middle_of_a_combo():
    """Twelve Bites have some 10^13 falls of the dice, so this ends only if each fall is counted."""
    bite = {"name": "Bite", "damage": "2d12"}
    table = Table(
        grid=["..."],
        ann=hero("A1", hp=4000),
        rat=foe("B1", hp=1, actions=[{"name": "Frenzy", "combo": ["Bite"] * 12}, bite]),
    )
    table.rules.skip_to(table.state, FOES)
    frenzy, asked = table.order("rat", "ann", "Frenzy"), []
    endgame = Endgame(Veteran(table.rules, 1), FOES, lambda state, unit: [frenzy])
    assert not endgame.solve(table.state, lambda steps: asked.append(steps) or steps < 50)
    assert asked == list(range(1, 51))


def test_a_plan_on_low_hp_with_a_combo_keeps_to_its_rollouts():
    claw = {"name": "Claw", "damage": "4d12"}
    dragon = foe("B1", hp=1, actions=[{"name": "Fury", "combo": ["Claw"] * 6}, claw])
    table = Table(grid=["..."], ann=hero("A1", current=4), bo=hero("C1", current=3), dragon=dragon)
    table.rules.skip_to(table.state, FOES)
    found = Mastermind(table.rules, 1, Effort(rollouts=40)).search(table.state, 1)
    assert found.plans[0].orders[0].action.name == "Fury"
    assert found.rollouts <= 40


def test_an_outlook_stops_at_enough_fights_however_short_they_are(monkeypatch):
    monkeypatch.setattr("planner.search.sharing._MOST_ENDINGS", 25)
    table, _ = duel()
    assert Mastermind(table.rules, 1, Effort(rollouts=4000)).search(table.state, 1).rollouts == 25
