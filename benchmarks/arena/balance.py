"""Finding the toughness, or the number of foes, that makes a fight even or puts it on budget."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from encounters.files.encounter import Encounter
from planner.difficulty.intervals import share_interval
from planner.difficulty.tally import play_fights
from planner.difficulty.totals import Tally
from policies.book import Book
from policies.veteran.policy import Veteran

TOUGHNESSES = [round(0.3 * 1.07**step, 2) for step in range(50)]
COUNTS = list(range(2, 15))

_BALANCING_DICE = 0xBA1A
_BATCHES = (12, 24, 64)
_MOST_DRAWS = 0.1
_EVEN = (0.23, 0.57)
"""A little inside 20-60%, since the share is only measured."""


class Goal(NamedTuple):
    measure: Callable[[Encounter], float | None]
    """It rises with the setting. None rules the fight out."""
    low: float
    high: float


def _book_wins(encounter: Encounter) -> float | None:
    """Against `veteran` heroes. It stops early on a fight that is plainly one-sided."""
    rules, total = encounter.build(), Tally()
    heroes, foes = Veteran(rules, 0), Book(rules, 1)
    for batch in _BATCHES:
        total = total.plus(play_fights(rules, heroes, foes, _BALANCING_DICE, total.fights, batch))
        if total.draws > _MOST_DRAWS * total.fights + 1:
            return None
        low, high = share_interval(total.foes_win, total.fights)
        if high < _EVEN[0] + 0.05 or low > _EVEN[1] - 0.05:
            break
    return total.foes_win / total.fights


def _budget_share(encounter: Encounter) -> float | None:
    """A fight that often ends in a draw is ruled out, since its rounds would swamp the others'."""
    rules = encounter.build()
    budget = encounter.game.budget(rules.scenario)
    draws = play_fights(rules, Veteran(rules, 0), Book(rules, 1), _BALANCING_DICE, 0, _BATCHES[0]).draws
    return None if budget is None or draws > _MOST_DRAWS * _BATCHES[0] else budget.share


EVEN = Goal(_book_wins, *_EVEN)
ON_BUDGET = Goal(_budget_share, 0.7, 1.1)


def settle(
    make: Callable[[float], Encounter | None], settings: Sequence[float], goal: Goal, last: float | None = None
) -> float | None:
    """A setting that meets the goal, by bisection. The `last` one found is tried first, and usually still does."""
    left = list(settings)
    while left:
        setting, last = last or left[len(left) // 2], None
        encounter = make(setting)
        measured = float("inf") if encounter is None else goal.measure(encounter)
        if measured is None:
            return None
        if goal.low <= measured <= goal.high:
            return setting
        left = [other for other in left if (other > setting if measured < goal.low else other < setting)]
    return None
