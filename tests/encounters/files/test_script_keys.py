import pickle

import pytest
from scripted import text, thug

from encounters.files.errors import InputError
from encounters.files.load import parse_encounter

SIDES = [thug("hero", "A1")], [thug("boss", "M3"), thug("imp", "Y3", count=2)]


def read(**keys):
    return parse_encounter(text("andrus", *SIDES, **keys))


@pytest.mark.parametrize(
    "forms",
    [
        (None, "kill", "Kill", {"kind": "kill"}),
        ("delay 5", "Delay for 5 rounds", {"delay": 5}, {"kind": "delay", "rounds": 5}),
        ("guard c4 for 3 rounds", {"Guard": "C4", "rounds": 3}),
        ("seize hero and escape by Z1", {"seize": "Hero", "exit": ["z1"]}),
        ("take the ship", "take-the-ship", "Take ship at A1", {"take_the_ship": "A1"}),
    ],
)
def test_an_objective_reads_the_same_however_it_is_written(forms):
    assert len({pickle.loads(pickle.dumps(read(objective=form))).script for form in forms}) == 1


def trigger(when="round 2", **keys):
    return {"triggers": [{"when": when, **keys}]}


@pytest.mark.parametrize(
    ("keys", "cause", "on_line"),
    [
        ({"objective": "gaurd C4"}, 'Did you mean "guard"', "gaurd"),
        ({"objective": "guard"}, "say what to guard", "guard"),
        ({"objective": "guard bos"}, 'Did you mean "boss"', "guard"),
        ({"objective": "guard Z5"}, "Z5 is in a wall", "guard"),
        ({"objective": "guard hero"}, "on the other side", "guard"),
        ({"objective": "guard imp"}, "is 2 creatures", "guard"),
        ({"objective": "seize boss"}, "on its own side", "seize"),
        ({"objective": "seize C4 and escape by C1"}, "not one of the map's exits", "seize"),
        ({"objective": {"seize": "C4", "carrier": "hero"}}, "not a member of this group", "carrier"),
        ({"objective": {"delay": 3, "exit": "Z1"}}, "does not go with delay", "exit"),
        ({"objective": "delay"}, "how many rounds", "delay"),
        ({"objective": "delay 0"}, "at least 1", "delay"),
        ({"objective": "delay soon"}, "a whole number", "delay"),
        ({"objective": "delay 2", "round": 3}, "already round 3", "delay"),
        ({"round": 51}, "at most 50", "round"),
        (trigger("dusk", say="Hush"), "not understood", "dusk"),
        (trigger("round 99", say="Hush"), "at most 50", "round 99"),
        (trigger("bos dies", say="Hush"), 'Did you mean "boss"', "bos dies"),
        (trigger(), "does nothing", "{"),
        (trigger(enter="imps"), "no member or group", "imps"),
        (trigger(enter="Gang"), "At least one must be in the fight", "triggers"),
        (trigger(enter="imp", at="Z5"), "in a wall", "Z5"),
        (trigger("imp-1 dies", enter="imp"), "can never fire", "dies"),
        (trigger(unlock={"boss": "Frenzie"}), 'Did you mean "Frenzy"', "Frenzie"),
        (trigger(doctrine={"Gang": "zelot"}), 'Did you mean "zealot"', "zelot"),
        (trigger(doctrine={"Gong": "zealot"}), 'Did you mean "Gang"', "Gong"),
        ({**trigger(enter="boss"), "turn": "boss"}, "has yet to enter", "turn"),
    ],
)
def test_a_fault_is_named_with_its_line(keys, cause, on_line):
    with pytest.raises(InputError) as caught:
        read(**keys)
    (problem,) = caught.value.problems
    assert cause in problem.cause
    assert on_line in text("andrus", *SIDES, **keys).splitlines()[problem.line - 1]
