"""No plan is put first while another is shown to win clearly more."""

import pytest
from running import sample

import foemind
from planner.search import mastermind
from planner.search.alternatives import best_first


def fights(wins, score):
    """Forty, of which the first `wins` are won."""
    return [(number < wins, score, 0.2) for number in range(40)]


@pytest.mark.parametrize(
    ("second", "may_lead", "offered"),
    [
        (fights(30, 0.9), True, [1, 0, 2]),
        (fights(30, 0.9), False, [0, 2]),
        (fights(30, 0.1), True, [0, 2]),
        (fights(11, 0.9), True, [0, 1, 2]),
    ],
)
def test_a_plan_that_wins_clearly_more_leads_or_is_left_out(second, may_lead, offered):
    assert best_first([fights(10, 0.5), second, fights(2, 0.1)], [False, may_lead, True]) == offered


@pytest.fixture
def others_win(monkeypatch):
    """The play-outs favour every plan but the first."""
    monkeypatch.setattr(
        mastermind,
        "weigh",
        lambda rollouts, state, side, plans, budget: [fights(5, 0.1), *[fights(35, 0.9)] * (len(plans) - 1)],
    )


@pytest.mark.usefixtures("others_win")
@pytest.mark.parametrize("alternatives", [None, 3])
def test_the_mastermind_shows_no_plan_that_wins_clearly_more_than_its_own(alternatives):
    plan = foemind.plan(sample("bog"), rollouts=20, seed=1, alternatives=alternatives)
    shown = [plan, *plan.alternatives, *[plan.runner_up] * bool(plan.runner_up)]
    assert max(one.outlook.foes_win for one in shown) == plan.outlook.foes_win


@pytest.mark.usefixtures("others_win")
def test_another_policys_plan_stays_first_and_is_not_called_the_best():
    plan = foemind.plan(sample("bog"), policy="book", rollouts=20, seed=1, alternatives=2)
    assert plan.runner_up is None
    assert "Plan A is how book plays, and is not the best of these." in plan.notes
