"""What the encounter file needs to know about a game, and the list of games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pydantic import BaseModel

from encounters.core.creature import Creature
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import Scenario


@dataclass(frozen=True)
class Budget:
    """A rough measure of an encounter, made before any dice are rolled."""

    foes: float
    heroes: float
    share: float
    """The foes' total over the heroes'."""
    verdict: str
    """Empty where the game gives no scale."""
    text: str


class SetupError(ValueError):
    """The rules forbid how a member, given by its index, starts the fight."""

    def __init__(self, member: int, message: str, scene_key: str = "") -> None:
        super().__init__(message)
        self.scene_key = scene_key
        """With no member, the key of `scene` that is at fault."""
        self.member = member


@dataclass(frozen=True)
class Game:
    name: str
    conditions: tuple[str, ...]
    """Names of the flags in `Member.conditions`, lowest first."""
    settings: type[BaseModel]
    """The keys under `rules:`. Every one has a default."""
    block_model: Callable[[Mapping[str, Any]], type[BaseModel]]
    """Which kind of stat block some keys are. All checks on a block are in its model, so that errors get lines."""
    build_creature: Callable[[str, Any, Any], Creature]
    """From a name, a validated stat block and the validated settings."""
    build_rules: Callable[[Scenario, Any], Ruleset]
    """From a Scenario and the validated settings. May raise SetupError."""
    describe: Callable[[Creature], list[str]]
    """A creature as it was understood, a line for each fact, action and trait."""
    ready_made: Callable[[str], tuple[str, dict[str, Any]] | None] = lambda name: None
    """The name and stat block that a name such as `Fighter 3` stands for, if no file has it. May raise ValueError."""
    budget: Callable[[Scenario], Budget | None] = lambda scenario: None
    """The foes' strength against the heroes', by the game's own measure. None with no heroes to measure."""
    hp_key: str = "hp"
    """The key of a stat block that gives its maximum HP."""
    blocks: tuple[type[BaseModel], ...] = ()
    """Every model that `block_model` can give."""
    starting_hp: Callable[[Creature], int] = lambda creature: creature.hp
    """What a member with no `hp` of its own starts with."""
    temperament: Callable[[Creature, Any], str] = lambda creature, block: "soldier"
    """From a creature and its stat block: the name of the doctrine that would fit it."""
    other_reading: Callable[[Any], tuple[str, BaseModel] | None] = lambda settings: None
    """From the settings: the other reading of a doubtful rule that sways every fight, and the settings that give it."""


GAMES = ("vagabond", "andrus")


def game_named(name: str) -> Game:
    """A game is imported only when a file names it."""
    game: Game = import_module(f"encounters.files.{name}.game").GAME
    return game
