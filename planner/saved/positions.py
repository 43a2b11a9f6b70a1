"""A position as plain JSON: the `setup`, which is an encounter file that stands alone, and the `state` by name."""

import json

from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.files.cast import Built
from encounters.files.document import Document
from encounters.files.encounter import Encounter
from encounters.files.errors import InputError, Problem
from encounters.files.load import read_document
from encounters.files.writing import Keys
from planner.saved.named import Names

Position = Keys


def read_setup(setup: Keys, is_under_way: bool = True, built: Built | None = None) -> tuple[Encounter, Ruleset]:
    """Raises InputError."""
    try:
        document = Document(json.dumps(setup), "encounter.json")
        document.is_under_way = is_under_way
        return read_document(document, built)
    except InputError as error:
        raise InputError(Problem("", None, problem.cause) for problem in error.problems) from None


def save(setup: Keys, rules: Ruleset, state: State) -> Position:
    return {"setup": setup, "state": Names(rules).save(state)}


def restore(position: Position) -> tuple[Ruleset, State]:
    """A Ruleset of its own, and a State with no dice."""
    rules = read_setup(position["setup"])[1]
    return rules, Names(rules).restore(position["state"])
