"""The driver's own promises, on a mode that only asks for rolls, and the notes that version 1 stored."""

import pytest
from pydantic import BaseModel

from encounters.core.creature import Creature, Unit
from encounters.core.dice import DAMAGE, Question
from encounters.core.pausing import PausingDice
from encounters.core.rolls import total
from foemind.play.driver import Driver, DriverNotes
from foemind.play.gm.driver import GmNotes
from foemind.play.session import Refused
from foemind.play.solo.driver import SoloNotes

OGRE = Unit(0, "ogre", Creature("Ogre", 10, 0, []), 1, 0)
BITE = {"unit": "wolf", "to": "B2", "action": "Bite", "target": "ash"}


class Rolling(BaseModel):
    sides: list[int]


class Roller(Driver[Rolling]):
    def __init__(self, *steps, notes=None):
        self.notes = notes or DriverNotes[Rolling]()
        super().__init__(self.notes)
        self.steps, self.played, self.is_possible = [Rolling(sides=sides) for sides in steps], [], True

    def next_step(self):
        return self.steps.pop(0) if self.steps else None

    def attempt(self, step, answers):
        dice = PausingDice(answers)
        try:
            self.played.append([dice.roll(total(1, sides), OGRE, DAMAGE) for sides in step.sides])
        except Question as question:
            return question
        return None

    def is_still_possible(self, step):
        return self.is_possible


def test_it_plays_until_a_roll_is_needed_and_goes_on_from_the_saved_notes():
    first = Roller([], [6, 8], [])
    first.run()
    first.answer([5])
    assert (first.played, first.notes.pending.key, len(first.steps)) == ([[]], "ogre: damage, d8", 1)
    later = Roller(notes=DriverNotes[Rolling].model_validate_json(first.notes.model_dump_json()))
    later.answer([7])
    assert (later.played, later.notes.pending) == ([[5, 7]], None)
    with pytest.raises(Refused, match="Nothing is being asked"):
        later.answer([1])


def test_a_roll_that_the_die_cannot_give_leaves_the_step_pending():
    roller = Roller([6, 8])
    roller.run()
    roller.answer([5])
    with pytest.raises(ValueError, match="d8 gives one number from 1 to 8"):
        roller.answer([9])
    roller.answer([8])
    assert roller.played == [[5, 8]]


def test_a_step_that_has_become_impossible_is_dropped():
    roller = Roller([6])
    roller.run()
    roller.is_possible = False
    roller.answer([5])
    assert (roller.played, roller.notes.pending) == ([], None)


def test_answers_are_passed_over_from_where_the_step_asks_something_else():
    roller = Roller([4, 6, 8])
    roller.run()
    roller.answer([3])
    roller.answer([5])
    roller.notes.pending.step.sides[1] = 10
    assert str(roller.resume()) == "ogre: damage, d10"
    assert [answer["value"] for answer in roller.notes.pending.answers] == [[3]]


def test_a_card_of_version_1_is_read():
    stored = {"wishes": {"bans": ["ash"]}, "hands": [{"headline": "Bite.", "moves": [{"start": "A1", "choice": BITE}]}]}
    notes = GmNotes.model_validate(stored)
    [order] = notes.plan.orders
    assert (notes.settings.bans, notes.plan.headline) == (["ash"], "Bite.")
    assert (order.start, order.choice.model_dump(exclude_defaults=True)) == ("A1", BITE)
    assert GmNotes.model_validate(notes.model_dump(mode="json")) == notes


def test_a_solo_plan_of_version_1_is_read():
    notes = SoloNotes.model_validate({"schemes": {"Pack": {"orders": [BITE], "covers": {"wolf": 2}}}})
    [order] = notes.plans["Pack"].orders
    assert (order.choice.model_dump(exclude_defaults=True), notes.plans["Pack"].covers) == (BITE, {"wolf": 2})
    assert SoloNotes.model_validate(notes.model_dump(mode="json", exclude_defaults=True)) == notes
