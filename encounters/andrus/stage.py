"""What the rules need to know about the place of a fight, worked out once."""

from dataclasses import dataclass
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus.character import Character
from encounters.andrus.fighter import Fighter
from encounters.andrus.ground import Legs, Perch
from encounters.andrus.sea import ASHORE, CALM, SEAS, felt_sea, find_decks, ship_terrains
from encounters.core.board import Board
from encounters.core.gait import Gait, Gaits
from encounters.core.places import SQUARE, altitude, node_of
from encounters.core.routes import OPEN_SKY
from encounters.core.scenario import Scenario
from encounters.core.terrain import RAIL, RIGGING, WATER, Wings

LEAST_HEADROOM: Final = 15


@final
@dataclass(frozen=True)
class Rulings:
    """The assumptions that a GM can change."""

    landing_provokes: bool
    full_cover_blocks: bool
    escape_threshold: int
    fall_dice: int


@final
class Ways:
    """One creature's ways of getting about."""

    def __init__(self, legs: Gait, boarding: Gait, wings: Gait | None, perch: Gait) -> None:
        self.legs = legs
        self.boarding = boarding
        """For a walk that starts off the deck, and slows on reaching it."""
        self.wings = wings
        self.perch = perch


@final
class Stage:
    def __init__(self, scenario: Scenario, rulings: Rulings, gaits: Gaits) -> None:
        self.board: Board = scenario.board
        self.rulings = rulings
        self.sea: i64 = SEAS.index(scenario.scene.sea)
        headroom = scenario.scene.ceiling
        self.ceiling: i64 = OPEN_SKY if headroom is None else min(headroom // SQUARE, OPEN_SKY)
        """In squares."""
        self.terrains = set(self.board.terrain)
        self.has_rails = RAIL in self.terrains
        self.has_checks = self.sea != CALM and (WATER in self.terrains or RIGGING in self.terrains)
        self.decks = vec[i64](find_decks(self.board))
        aboard = ship_terrains(self.board)
        self.ways = vec[Ways]([self._ways(gaits, cast(Character, one.creature), aboard) for one in scenario.members])

    def sea_at(self, unit: Fighter, place: i64) -> i64:
        """The sea state as it bears on a unit at a place. Only those on a ship feel it."""
        if self.sea == CALM or altitude(place) != 0 or self.decks[node_of(place)] == ASHORE:
            return CALM
        return felt_sea(self.sea, unit.character)

    def in_water(self, place: i64) -> bool:
        return altitude(place) == 0 and self.board.terrain[node_of(place)] == WATER

    def _ways(self, gaits: Gaits, character: Character, aboard: list[int]) -> Ways:
        legs = boarding = gaits.of(Legs(character, self.sea, []))
        if felt_sea(self.sea, character) != CALM and not self.terrains.issubset(aboard):
            boarding = gaits.of(Legs(character, self.sea, aboard))
        if not character.fly or self.ceiling * SQUARE < LEAST_HEADROOM:
            return Ways(legs, boarding, None, legs)
        return Ways(legs, boarding, gaits.of(Wings(character.width, character.fly)), gaits.of(Perch(character)))
