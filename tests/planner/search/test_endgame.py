import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.orders import Order
from encounters.core.scenario import FOES
from planner.search.effort import Budget, Effort
from planner.search.endgame import Endgame
from planner.search.mastermind import Mastermind
from policies.veteran import Veteran
from policies.weights import Tuning


def duel():
    """Neither can move. The foe strikes first and lands 45%; the Hero then hits 55%. A Crit defence strikes back."""
    table = Table(grid=[".."], ann=hero("A1", hp=1, weapons=["club"]), rat=foe("B1", {"damage": "1"}, hp=1))
    table.rules.skip_to(table.state, FOES)

    def orders_of(state, unit):
        return [Order(unit.index, unit.at), Order(unit.index, unit.at, table.action("rat"), table["ann"].index)]

    return table, Endgame(Veteran(table.rules, 1), FOES, orders_of)


def test_a_duel_is_solved_exactly():
    table, endgame = duel()
    assert endgame.solve(table.state, lambda positions: True)
    goes_on = (0.50 + 0.05 * 0.45) * 0.45
    assert endgame.value(table.state) == pytest.approx(0.45 / (1 - goes_on), abs=1e-3)
    (_, waiting), (_, striking) = endgame.worths(table.state)
    assert waiting == pytest.approx(0.45 * striking, abs=1e-3)


def test_it_gives_up_when_told_to():
    table, endgame = duel()
    assert not endgame.solve(table.state, lambda positions: positions < 3)


@pytest.mark.parametrize("endgame", [True, False])
def test_the_mastermind_solves_a_small_fight_unless_told_not_to(endgame):
    table, _ = duel()
    effort = Effort(rollouts=400)
    draft = Mastermind(table.rules, 1, effort, Tuning(endgame=endgame))._search(table.state, FOES, Budget(effort), 0.1)
    assert (draft.name == "endgame", draft.orders[0].action.name) == (endgame, "Hit")
