"""What one unit's order does for another's, found by playing the first and asking the rules about the second.

So a buff before a blow, a Status before its follow-up, a flank, a push into an area and a friend who steps out of one
are all priced alike, for any action.
"""

from typing import Final, final

from mypy_extensions import i64

from encounters.core.creature import SINGLE
from encounters.core.dice import SeededDice
from encounters.core.state import State
from planner.search.candidates import Option
from policies.veteran.scoring import Scorer

_SAMPLES: Final = 6
"""How many falls of the dice are tried for an action with effects."""
_WORTH_NOTING: Final = 0.08
"""The share of an order's gain by which it must change."""


@final
class Interplay:
    def __init__(self, scorer: Scorer, state: State) -> None:
        """In `state`, every unit that has options is ready."""
        self._scorer: Final = scorer
        self._state: Final = state
        self._after: Final = state.copy()
        self._dice: Final = SeededDice(0)
        self._after.dice = self._dice

    def changes(self, first: Option, others: list[Option]) -> list[float]:
        """For each of `others`, how much more it gains if `first` has gone before it."""
        action = first.order.action
        has_effects = action is not None and (action.condition_value > 0.0 or action.pushes)
        changes = [0.0] * len(others)
        if not has_effects and first.end == self._state.units[first.order.unit].at:
            return changes
        samples: i64 = _SAMPLES if has_effects else 1
        for sample in range(samples):
            self._play(first, has_effects, sample)
            for index, other in enumerate(others):
                if other.order.unit != first.order.unit and other.order.action is not None:
                    changes[index] += (self._gain_now(other) - other.gain) / float(samples)
        return [
            change if abs(change) > _WORTH_NOTING * abs(other.gain) else 0.0
            for change, other in zip(changes, others, strict=True)
        ]

    def _play(self, first: Option, has_effects: bool, sample: i64) -> None:
        """Damage is taken back, since the solver adds that up by itself."""
        rules, after = self._scorer.rules, self._after
        after.load(self._state)
        if rules.refusal(after, first.order):
            return  # It waits for an ally to make way.
        if not has_effects:
            rules.rehearse(after, first.order)
            return
        self._dice.use_stream(sample)
        rules.apply(after, first.order)
        for unit in after.units:
            if not unit.out:
                unit.hp = self._state.units[unit.index].hp

    def _gain_now(self, option: Option) -> float:
        rules, after, order = self._scorer.rules, self._after, option.order
        unit, action = after.units[order.unit], order.action
        if action is None or not unit.ready or (action.shape == SINGLE and after.units[order.target].out):
            return option.gain
        if not rules.can_aim(after, unit, action, order.to, after.units[order.target]):
            return min(option.gain, 0.0)
        return self._scorer.gain_of(after, unit, order)
