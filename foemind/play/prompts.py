"""A step of the fight that pauses for the table's rolls and choices.

The answers so far are plain JSON, to keep in a session's notes. `attempt` replays the step with them on a copy, and
the State changes only once nothing is left to ask.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import BaseModel
from typing_extensions import TypedDict

from encounters.core.creature import Unit
from encounters.core.dice import ATTACK, COUNTDOWN, MORALE, PURPOSES, Dice
from encounters.core.events import Event, Tested
from encounters.core.rolls import Roll
from encounters.core.state import State
from planner.text.events import narrate
from planner.text.orders import name_of

CHOICE = -1
"""The purpose of a question that is an option to take or leave, and no roll."""
ROLL_IT = "roll"

Asks = Callable[[Unit, int], bool]
"""Whether the table is asked, by unit and purpose. If not, the fight's dice roll, or the advised choice is made."""


class Answer(TypedDict):
    to: str
    """The question. If an edit makes the step ask another, this answer and those after it are passed over."""
    value: int | None
    """None leaves it to the fight's dice, so that undo does not roll again."""


class Prompt(BaseModel):
    unit: str
    purpose: str
    text: str
    hint: str
    """What can be typed. Empty for a choice."""
    shortcuts: list[str]
    """Words that answer it."""
    advised: bool | None = None
    """For a choice."""
    so_far: list[str]
    """What has happened in the step up to here."""


@dataclass(frozen=True)
class Pause:
    prompt: Prompt
    answers: list[Answer]
    """Those that led here."""
    key: str
    roll: Roll | None
    words: dict[str, int]

    def answered(self, typed: str) -> list[Answer]:
        """The answers with one more: a shortcut, numbers, or "roll". A ValueError says what was expected."""
        word = typed.strip().casefold()
        value: int | None
        if word in self.words:
            value = self.words[word]
        elif self.roll is None:
            raise ValueError("answer yes or no")
        elif word == ROLL_IT:
            value = None
        elif re.fullmatch(r"[0-9]{1,6}([\s,;+/-]+[0-9]{1,6})*", word):
            value = int(self.roll.read([int(number) for number in re.findall("[0-9]+", word)]))
        else:
            raise ValueError(f"{self.roll.label}: type {self.prompt.hint}")
        return [*self.answers, Answer(to=self.key, value=value)]


@dataclass(frozen=True)
class _Open:
    key: str
    unit: Unit
    purpose: int
    roll: Roll | None
    option: str
    advised: bool
    events: int


class _TableDice(Dice):
    """Past the first open question it goes on with the fight's dice, since a roll's name comes with its result."""

    def __init__(self, dice: Dice, answers: list[Answer], asks: Asks, events: list[Event]) -> None:
        self._dice, self._answers, self._asks, self._events = dice, answers, asks, events
        self.used = 0
        self.open: _Open | None = None

    def roll(self, roll: Roll, unit: Unit, purpose: int) -> int:
        return self._rolled(roll, unit, purpose, self._dice.roll(roll, unit, purpose))

    def roll_against(self, roll: Roll, unit: Unit, source: Unit, purpose: int) -> int:
        return self._rolled(roll, unit, purpose, self._dice.roll_against(roll, unit, source, purpose))

    def choose(self, unit: Unit, option: str, advised: bool) -> bool:
        value = self._answer(unit, CHOICE, None, option, advised)
        return advised if value is None else bool(value)

    def _rolled(self, roll: Roll, unit: Unit, purpose: int, seeded: int) -> int:
        value = self._answer(unit, purpose, roll, roll.label, False) if len(roll.values) > 1 else None
        return seeded if value is None else value

    def _answer(self, unit: Unit, purpose: int, roll: Roll | None, label: str, advised: bool) -> int | None:
        if self.open is not None or not self._asks(unit, purpose):
            return None
        key = f"{unit.id}: {_purpose(purpose)}, {label}"
        if self.used < len(self._answers) and self._answers[self.used]["to"] == key:
            self.used += 1
            return self._answers[self.used - 1]["value"]
        self.open = _Open(key, unit, purpose, roll, label, advised, len(self._events))
        return None


def attempt(state: State, step: Callable[[State], None], answers: list[Answer], asks: Asks) -> Pause | None:
    """Play `step` on `state`, which has the fight's dice. At a question with no answer, `state` is left as it was."""
    trial = state.copy()
    events: list[Event] = []
    trial.dice = dice = _TableDice(state.dice, answers, asks, events)
    trial.sink = events
    step(trial)
    if dice.open is not None:
        return _pause(state, dice.open, answers[: dice.used], events)
    state.load(trial)
    if state.sink is not None:
        state.sink.extend(events)
    return None


def _purpose(purpose: int) -> str:
    return "choice" if purpose == CHOICE else PURPOSES[purpose]


def _pause(state: State, asked: _Open, answers: list[Answer], events: list[Event]) -> Pause:
    roll, unit = asked.roll, asked.unit
    name = name_of(state, unit)
    tests = (event.test for event in events[asked.events :] if isinstance(event, Tested) and event.unit == unit.index)
    test = next(tests, _purpose(asked.purpose))
    words: dict[str, int] = {}
    if roll is None:
        text, hint, words = f"{name}: {asked.option}?", "", {"Yes": 1, "No": 0}
    elif (wording := roll.wording(test, asked.purpose == ATTACK)) is not None:
        text, hint, words = f"{name}: {wording.text}", wording.hint, wording.shortcuts
    else:
        if asked.purpose == MORALE:
            name = state.scenario.groups[unit.group].name
        what = "Countdown or Recharge" if asked.purpose == COUNTDOWN else _purpose(asked.purpose)
        text, hint = f"{name}: {what}, {roll.label}", f"a number from {roll.values[0]} to {roll.values[-1]}"
    prompt = Prompt(
        unit=unit.id,
        purpose=_purpose(asked.purpose),
        text=text,
        hint=hint,
        shortcuts=list(words),
        advised=asked.advised if roll is None else None,
        so_far=narrate(state.scenario, events[: asked.events]),
    )
    return Pause(prompt, answers, asked.key, roll, {word.casefold(): value for word, value in words.items()})
