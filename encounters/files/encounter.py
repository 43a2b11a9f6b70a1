"""A checked encounter as plain data. It pickles and needs no files, so a worker process can build the fight."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from encounters.core.board import Board
from encounters.core.creature import Creature
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY, Group, Member, Scenario, Scene
from encounters.files.excerpts import Excerpts, using
from encounters.files.game import Game
from encounters.files.games import game_named
from encounters.files.schema import SceneKeys
from encounters.files.script import Outline
from encounters.maps.bands import pack_spots
from encounters.maps.graph import Terrain, pack_grid

if TYPE_CHECKING:
    from encounters.files.andrus.ship_keys import ShipsKeys


@dataclass(frozen=True)
class Bands:
    """A fight with no map: its named spots, and the feet between those that are not Near."""

    spots: list[str]
    distances: dict[frozenset[str], int]


@dataclass(frozen=True)
class Fighter:
    id: str
    name: str
    block: int
    """An index into `Encounter.blocks`."""
    group: int
    at: str
    hp: int
    conditions: int
    squad: str = ""
    cue: int = NOBODY
    is_hurt: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Encounter:
    name: str
    ruleset: str
    settings: BaseModel
    blocks: tuple[tuple[str, BaseModel], ...]
    """The name and stat block of every creature that the file defines or uses."""
    ground: Terrain | Bands
    scene: SceneKeys
    groups: tuple[dict[str, Any], ...]
    """The fields of each Group."""
    members: tuple[Fighter, ...]
    first: int = NOBODY
    initiative: tuple[int, ...] = ()
    outline: Outline = field(default_factory=Outline)
    ships: "ShipsKeys | None" = None
    """With ships, all the rest is the deck fight that a boarding would be."""
    written: tuple[dict[str, Any], ...] = field(default=(), compare=False)
    """The keys of each of `blocks`, as a file has them."""
    library: Excerpts = field(default_factory=dict, compare=False)

    @property
    def game(self) -> Game:
        return game_named(self.ruleset)

    @property
    def is_at_sea(self) -> bool:
        """It has ships, and they are not yet alongside."""
        return self.ships is not None and self.ships.range != "alongside"

    def creatures(self) -> list[Creature]:
        with using(self.library):
            return [self.game.build_creature(name, block, self.settings) for name, block in self.blocks]

    def build(self) -> Ruleset:
        """A new Ruleset, which shares nothing with any other."""
        return self.build_on(pack_board(self.ground), self.creatures())

    def build_on(self, board: Board, creatures: list[Creature]) -> Ruleset:
        members = tuple(
            Member(
                one.id,
                one.name,
                creatures[one.block],
                one.group,
                board.find(one.at),
                one.hp,
                one.conditions,
                squad=one.squad,
                cue=one.cue,
            )
            for one in self.members
        )
        groups = tuple(Group(**fields) for fields in self.groups)
        scene = Scene(**self.scene.model_dump())
        scenario = Scenario(
            self.name, board, groups, members, scene, self.first, self.initiative, self.outline.build(board)
        )
        return self.game.build_rules(scenario, self.settings)


def pack_board(ground: Terrain | Bands) -> Board:
    return pack_grid(ground) if isinstance(ground, Terrain) else pack_spots(ground.spots, ground.distances)
