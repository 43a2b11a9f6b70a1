"""Playing a step of a fight on a person's own dice."""

from collections.abc import Callable

from encounters.core.dice import TypedDice
from encounters.core.events import Event
from encounters.core.state import State


def with_answers(state: State, step: Callable[[State], None], answers: list[list[int]]) -> list[Event]:
    """Run `step`, such as an order, on the rolls and choices given so far.

    At the first one missing it raises a Question and leaves `state` as it was: ask, add the answer, and call again.
    """
    trial = state.copy()
    trial.dice = TypedDice(answers)
    events: list[Event] = []
    trial.sink = events
    step(trial)
    state.load(trial)
    return events
