"""What never changes during a fight. One Scenario is shared by every State of it."""

from dataclasses import dataclass, field
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board import Board
from encounters.core.creature import Creature
from encounters.core.cue import Cue
from encounters.core.doctrine import TO_WIN, Doctrine
from encounters.core.objective import Objective

HEROES: Final = 0
FOES: Final = 1
SIDES: Final = ("heroes", "foes")
NOBODY: Final = -1


@final
@dataclass(frozen=True)
class Scene:
    light: str = "dim"
    ceiling: int | None = None
    """In feet."""
    sea: str = "calm"
    environment: str = ""
    wake: dict[str, int] = field(default_factory=dict)
    """By a place in it, the round in which a dormant fissure wakes."""
    hazards: dict[str, str] = field(default_factory=dict)
    """With no map: the terrain at a spot."""


@final
@dataclass(frozen=True)
class Member:
    """One creature as the fight opens."""

    id: str
    name: str
    """What the GM calls it aloud."""
    creature: Creature
    group: int
    at: int
    hp: int
    conditions: int = 0
    summoner: int = NOBODY
    """If set, it is out of the fight until this member brings it in."""
    squad: str = ""
    """Members of one squad act one after another, and their orders are told together."""
    cue: int = NOBODY
    """If set, it is out of the fight until this Cue fires."""


@final
@dataclass(frozen=True)
class Group:
    name: str
    side: int
    leader: int = NOBODY
    broken: bool = False
    doctrine: Doctrine = TO_WIN
    """As the fight opens. Policies read `State.doctrines`."""


@final
class Script:
    """What the GM has laid down besides who fights and where."""

    def __init__(self, objectives: list[Objective], cues: list[Cue], first_round: i64) -> None:
        self.objectives: Final = vec[Objective](objectives)
        self.cues: Final = vec[Cue](cues)
        self.first_round = first_round


NO_SCRIPT: Final = Script([], [], 1)


@final
@dataclass(frozen=True)
class Scenario:
    name: str
    board: Board
    groups: tuple[Group, ...]
    members: tuple[Member, ...]
    scene: Scene = field(default_factory=Scene)
    first: int = NOBODY
    """A member whose turn (or whose group's turn) opens the fight."""
    initiative: tuple[int, ...] = ()
    """The members' order of play, where the GM gave one."""
    script: Script = NO_SCRIPT
