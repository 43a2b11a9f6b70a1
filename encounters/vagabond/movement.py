"""Speed, terrain, and getting from place to place."""

from typing import Final, final

from mypy_extensions import i64

from encounters.core.gait import Gait, Gaits
from encounters.core.places import SQUARE, altitude
from encounters.core.routes import OPEN_SKY, Routes
from encounters.core.terrain import (
    CHASM,
    CLIMB,
    DEEP_ASH,
    DIFFICULT,
    IMPASSABLE,
    RIGGING,
    SHALLOW_ASH,
    WATER,
    Mover,
    Wings,
)
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.sheets import Sheet
from encounters.vagabond.terms import DAZED, INCAPACITATED, PRONE, RESTRAINED

STANDING_FEET: Final = 10
_DIFFICULT_EFFORT: Final = 2.0


def top_speed(sheet: Sheet) -> i64:
    """The Speed that a Move is counted in. Ground where the Being is slower costs more of it."""
    return max(sheet.speed, sheet.swim)


@final
class Legs(Mover):
    def __init__(self, sheet: Sheet, crawling: bool) -> None:
        fastest = float(max(top_speed(sheet), 1))
        factor = _DIFFICULT_EFFORT if crawling else 1.0
        self._land = factor * fastest / float(sheet.speed) if sheet.speed else IMPASSABLE if sheet.swim else factor
        self._water = factor * fastest / float(sheet.swim) if sheet.swim else self._land * _DIFFICULT_EFFORT
        self._climbing = self._land * (1.0 if sheet.climb else _DIFFICULT_EFFORT)
        super().__init__(f"{self._land} {self._water} {self._climbing}", sheet.width, top_speed(sheet))

    def effort(self, mode: i64, terrain: i64) -> float:
        if terrain == CHASM:
            return IMPASSABLE
        if mode == CLIMB or terrain == RIGGING:
            return self._climbing
        if terrain == WATER:
            return self._water
        if terrain == DIFFICULT or terrain == SHALLOW_ASH or terrain == DEEP_ASH:
            return self._land * _DIFFICULT_EFFORT
        return self._land


@final
class Stride:
    """One Being's packed ways of moving."""

    def __init__(self, gaits: Gaits, sheet: Sheet, ceiling: int | None) -> None:
        self._gaits = gaits
        self._sheet = sheet
        self.walking = gaits.of(Legs(sheet, False))
        self.wings: Gait | None = gaits.of(Wings(sheet.width, sheet.fly)) if sheet.fly else None
        self.ceiling: i64 = OPEN_SKY if ceiling is None else max(ceiling // SQUARE - sheet.width, 0)

    def crawling(self) -> Gait:
        return self._gaits.of(Legs(self._sheet, True))


def is_rooted(being: Being) -> bool:
    return being.has(RESTRAINED | INCAPACITATED)


def will_stand(being: Being) -> bool:
    """A Prone Being gets up at the start of its order whenever it has the Speed."""
    if is_rooted(being) or being.has(DAZED):
        return False
    return max(top_speed(being.sheet), being.sheet.fly) - being.spent >= STANDING_FEET


def can_rush(being: Being) -> bool:
    """A Dazed Being's Rush is the Action that it must spend to Move at all."""
    return (
        being.actions > 0 and not is_rooted(being) and (not being.has(PRONE) or will_stand(being) or being.has(DAZED))
    )


def open_routes(
    fight: Fight, routes: Routes, stride: Stride, being: Being, origin: i64, spent: i64, rush: bool
) -> Routes:
    """`spent` is Speed used by this order so far, besides standing up."""
    routes.open(fight, being, origin)
    moves = i64(rush) + i64(not being.has(DAZED))
    if is_rooted(being):
        return routes
    spent += being.spent
    sheet = being.sheet
    if being.has(PRONE):
        if not will_stand(being):
            routes.walk(stride.crawling(), top_speed(sheet) * moves - spent, False)
            return routes
        spent += STANDING_FEET
    if altitude(origin) == 0:
        routes.walk(stride.walking, top_speed(sheet) * moves - spent, False)
    wings = stride.wings
    if wings is not None:
        routes.fly(wings, sheet.fly * moves - spent, stride.ceiling, stride.walking)
    return routes
