"""Playing a step on rolls that a test gives."""

from encounters.core.dice import NO_DICE
from encounters.core.pausing import attempt, in_turn


def with_answers(state, step, rolled):
    """The step's events. A roll that is missing raises its Question, and is never left to the State's own dice."""
    dice, sink, events = state.dice, state.sink, []
    state.dice, state.sink = NO_DICE, events
    try:
        question = attempt(state, step, in_turn(rolled))
    finally:
        state.dice, state.sink = dice, sink
    if question is not None:
        raise question
    return events
