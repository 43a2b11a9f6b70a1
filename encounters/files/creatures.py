"""Every creature in some files and folders, fully read."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from encounters.core.creature import Creature
from encounters.files.budget import Budget
from encounters.files.document import Document
from encounters.files.errors import InputError, Problem
from encounters.files.game import Game
from encounters.files.games import game_named
from encounters.files.load import open_fight, read_document
from encounters.files.shelves import Shelf, Skipped, files_under, is_encounter


@dataclass(frozen=True)
class Found:
    creature: Creature
    game: Game
    file: str


@dataclass
class Reading:
    creatures: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    budgets: dict[str, Budget] = field(default_factory=dict)
    """By the file of each encounter."""


def read_creatures(paths: Iterable[str | Path]) -> Reading:
    """Takes creature files, encounters and folders. An encounter gives the creatures that it defines or uses.

    What is bad inside a folder is skipped, with its reason. A bad path that was named raises InputError.
    """
    reading = Reading()
    problems: list[Problem] = []
    for path in dict.fromkeys(paths):
        try:
            if os.path.isdir(path):
                _add_folder(reading, Path(path))
            else:
                _add(reading, open_fight(path), in_folder=False)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    return reading


def _add_folder(reading: Reading, folder: Path) -> None:
    files = files_under(folder)
    if not files:
        raise InputError([Problem(str(folder), None, "the folder holds no YAML or JSON files")])
    for file in files:
        try:
            _add(reading, Document.read(file), in_folder=True)
        except InputError as error:
            reading.skipped.append(Skipped.because(str(file), error))


def _add(reading: Reading, document: Document, in_folder: bool) -> None:
    """The file's sound creatures are added even if it then raises for the others."""
    if is_encounter(document):
        encounter, rules = read_document(document)
        budget = encounter.game.budget(rules.scenario)
        if budget is not None:
            reading.budgets[document.origin] = budget
        reading.creatures += (Found(creature, encounter.game, document.origin) for creature in encounter.creatures())
        return
    shelf = Shelf()
    shelf.add_document(document, in_folder)
    reading.skipped += shelf.skipped
    problems: list[Problem] = []
    for listing in shelf.listings:
        game = game_named(listing.ruleset)
        try:
            creature = game.build_creature(listing.name, listing.block(), game.settings())
        except InputError as error:
            problems += error.problems
        else:
            reading.creatures.append(Found(creature, game, document.origin))
    if problems:
        raise InputError(problems)
