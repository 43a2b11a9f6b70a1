"""A fight as the page draws it."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, Literal, cast

from pydantic import BaseModel
from typing_extensions import TypedDict

from encounters.core.board.board import Board, Spots
from encounters.core.board.grid import EAST_WALL, SOUTH_WALL, Grid, square_name
from encounters.core.board.places import SQUARE, altitude, column, level, row
from encounters.core.board.range_bands import BANDS
from encounters.core.board.terrain import ALOFT, HOLD
from encounters.core.creature import (
    ANY_RANGE,
    AT_SELF,
    AURA,
    CONE,
    DOWN,
    GONE,
    LINE,
    SINGLE,
    SPHERE,
    WAITING,
    Action,
    Unit,
)
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES, SIDES
from encounters.core.state import DRAW, UNDECIDED, State
from encounters.files.game import Terms, game_named
from encounters.files.schema import DoorKeys
from encounters.files.terrain_names import TERRAIN_NAMES
from foemind.play.choices import reminders_of
from foemind.play.gm.endings import EndingPanel, ending_panel
from foemind.play.gm.panel import TurnPanel, turn_panel
from foemind.play.session import Session
from foemind.play.ships import VoyagePanel, voyage_panel
from foemind.play.solo.panel import SoloPanel, solo_panel
from planner.text.orders import conditions_of, name_of

LOG_LINES = 300

_SHAPES = {SINGLE: "single", SPHERE: "sphere", AURA: "aura", CONE: "cone", LINE: "line"}
_OUT = {DOWN: "down", GONE: "gone", WAITING: "waiting"}
_RESULTS = {HEROES: "heroes", FOES: "foes", DRAW: "draw"}
_LEVELS = {HOLD: "hold", ALOFT: "aloft"}


class Panels(TypedDict, total=False):
    """Only those that the fight has just now."""

    solo: SoloPanel
    turn: TurnPanel
    endings: EndingPanel
    voyage: VoyagePanel


PANELS: dict[str, Callable[[Session], BaseModel | None]] = {
    "solo": solo_panel,
    "turn": turn_panel,
    "endings": ending_panel,
    "voyage": voyage_panel,
}


class TurnView(BaseModel):
    side: str | None
    group: str | None
    ready: list[str]


class GroupView(BaseModel):
    name: str
    side: str
    broken: bool


class DoorView(BaseModel):
    between: tuple[str, str]
    open: bool


class LevelView(BaseModel):
    name: str
    places: list[str]


class GridView(BaseModel):
    kind: Literal["grid"] = "grid"
    columns: int
    rows: int
    terrain: list[list[str]]
    heights: list[list[int]]
    walls: list[tuple[str, str]]
    doors: list[DoorView]
    exits: list[str]
    levels: list[LevelView]
    windows: list[tuple[str, str]]
    unsure: list[tuple[str, str]]
    """The windows and open doors that may be either, for all that their map's file says."""
    lit: list[str]
    """Squares, or runs of them such as C4:F4."""
    pillars: list[str]
    """Likewise, those with a pillar at their south-east corner."""
    picture: str
    """An id for `GET /api/pictures`, or nothing."""


class SpotsView(BaseModel):
    kind: Literal["spots"] = "spots"
    spots: list[str]
    """Those that the GM has named, then any place between or behind them at which somebody stands."""
    named: list[str]
    distances: list[tuple[str, str, str]]
    """A pair that is left out is near."""


class ActionView(BaseModel):
    name: str
    reach: int
    shape: str
    extent: int
    range: str
    """Its reach and area in words. Empty for what a creature does to itself."""


class UnitView(BaseModel):
    id: str
    name: str
    creature: str
    side: str
    group: str
    at: str
    x: int
    y: int
    width: int
    altitude: int
    level: str
    """The name of one of the board's `levels`, or nothing on the main one."""
    hp: int
    max_hp: int
    out: str
    """Nothing, "down", "gone" or "waiting"."""
    conditions: list[str]
    stores: dict[str, int]
    speed: int
    fly: int
    actions: list[ActionView]
    reminders: list[str]


class View(BaseModel):
    id: str
    name: str
    ruleset: str
    mode: str
    version: int
    can_undo: bool
    can_redo: bool
    round: int
    result: str | None
    ending: str | None
    """How it ended, in words: a fight that is called off, or ends at sea, has no `result`."""
    turn: TurnView
    conditions: list[str]
    terrains: list[str]
    terms: Terms
    groups: list[GroupView]
    log: list[str]
    board: GridView | SpotsView
    units: list[UnitView]
    panels: Panels


def view_of(session: Session) -> View:
    with session.lock:
        rules, state = session.rules, session.state
        board, scenario, game = state.board, state.scenario, game_named(rules.name)
        shown, faults = _panels(session)
        return View(
            id=session.id,
            name=scenario.name,
            ruleset=rules.name,
            mode=session.mode,
            version=session.version,
            can_undo=session.can_undo,
            can_redo=session.can_redo,
            round=state.round,
            result=_RESULTS.get(state.result),
            ending=session.ending,
            turn=_turn(
                rules, state, is_nobodys="voyage" in shown or (state.result == UNDECIDED and bool(session.ending))
            ),
            conditions=list(rules.conditions),
            terrains=list(game.terrains),
            terms=game.terms,
            groups=[
                GroupView(name=group.name, side=SIDES[group.side], broken=bool(state.broken[index]))
                for index, group in enumerate(scenario.groups)
            ],
            log=[*session.log[-LOG_LINES:], *faults],
            board=grid_view(board, session.setup) if isinstance(board, Grid) else spots_view(state),
            units=[unit_view(rules, state, unit) for unit in state.units],
            panels=shown,
        )


def _panels(session: Session) -> tuple[Panels, list[str]]:
    """The step is saved by now, so a panel that fails must leave the fight open to Undo."""
    shown, faults = {}, []
    for name, panel in PANELS.items():
        try:
            if (contents := panel(session)) is not None:
                shown[name] = contents
        except Exception:
            logging.getLogger(__name__).exception("The %s panel failed", name)
            faults.append(f"Foemind failed to show the {name} panel here. Undo goes back to where it could.")
    return cast(Panels, shown), faults


def _turn(rules: Ruleset, state: State, is_nobodys: bool) -> TurnView:
    if is_nobodys or not len(state.order):
        return TurnView(side=None, group=None, ready=[])
    group = state.scenario.groups[rules.acting_group(state)]
    ready = [unit.id for unit in state.units if unit.ready and state.result == UNDECIDED]
    return TurnView(side=SIDES[group.side], group=group.name, ready=ready)


def unit_view(rules: Ruleset, state: State, unit: Unit) -> UnitView:
    board, creature = state.board, unit.creature
    return UnitView(
        id=unit.id,
        name=name_of(state, unit),
        creature=creature.name,
        side=SIDES[unit.side],
        group=state.scenario.groups[unit.group].name,
        at=board.name(unit.at),
        x=column(unit.at),
        y=row(unit.at),
        width=unit.width,
        altitude=altitude(unit.at) * SQUARE,
        level=_LEVELS.get(board.terrain_at(unit.at), ""),
        hp=unit.hp,
        max_hp=creature.hp,
        out=_OUT.get(unit.out, ""),
        conditions=conditions_of(rules, unit),
        stores=rules.text.stores(unit),
        speed=creature.speed,
        fly=creature.fly,
        actions=[
            ActionView(
                name=action.name,
                reach=action.reach,
                shape=_SHAPES[action.shape],
                extent=action.extent,
                range=_range(action),
            )
            for action in creature.actions
        ],
        reminders=reminders_of(rules, state, unit),
    )


def _range(action: Action) -> str:
    parts = []
    if action.aimed_at != AT_SELF and (not action.extent or action.shape == SPHERE):
        parts.append("any range" if action.reach >= ANY_RANGE else f"{action.reach} ft")
    if action.extent:
        shape = _SHAPES[action.shape]
        parts.append(f"{shape} of any range" if action.extent >= ANY_RANGE else f"{action.extent} ft {shape}")
    return ", ".join(parts)


def doors_of(board: Board, setup: Mapping[str, Any]) -> list[DoorView]:
    doors = map(DoorKeys.model_validate, (setup.get("map") or {}).get("doors") or ())
    return [
        DoorView(
            between=(board.name(board.find(one.between[0])), board.name(board.find(one.between[1]))), open=one.open
        )
        for one in doors
    ]


def grid_view(board: Grid, setup: Mapping[str, Any]) -> GridView:
    columns, rows = board.columns, board.rows
    terrain, places = list(board.terrain), list(board.places)
    lines = [range(y * columns, (y + 1) * columns) for y in range(rows)]
    doors, keys = doors_of(board, setup), setup.get("map") or {}
    doorways = {frozenset(door.between) for door in doors}
    walls = [
        (square_name(x, y), square_name(x + east, y + south))
        for node, screens in enumerate(board.screens)
        if screens
        for y, x in [divmod(node, columns)]
        for side, east, south in ((EAST_WALL, 1, 0), (SOUTH_WALL, 0, 1))
        if screens & side
    ]
    levels = [
        LevelView(
            name=name, places=[board.name(place) for place, its in zip(places, terrain, strict=True) if its == kind]
        )
        for kind, name in _LEVELS.items()
        if kind in terrain
    ]
    return GridView(
        columns=columns,
        rows=rows,
        terrain=[[TERRAIN_NAMES[terrain[node]] for node in line] for line in lines],
        heights=[[level(places[node]) * SQUARE for node in line] for line in lines],
        walls=[wall for wall in walls if frozenset(wall) not in doorways],
        doors=doors,
        exits=[board.name(place) for place in board.exits],
        levels=levels,
        windows=[
            *keys.get("windows", ()),
            *(pair for pair in keys.get("unsure", ()) if frozenset(pair) not in doorways),
        ],
        unsure=keys.get("unsure", []),
        lit=keys.get("lit", []),
        pillars=keys.get("pillars", []),
        picture=keys.get("picture", ""),
    )


def named_spots(board: Board) -> list[str]:
    """Each has one way out, and they come first."""
    return board.names[: len(board.exits)] if isinstance(board, Spots) else []


def spots_view(state: State) -> SpotsView:
    board = state.board
    named = named_spots(board)
    held = [board.name(board.square_of(unit.at)) for unit in state.units if unit.out in (0, DOWN)]
    places = {name: board.find(name) for name in dict.fromkeys((*named, *held))}
    spots = list(places)
    bands = [
        (first, second, band_of(board.across(places[first], 1, places[second], 1)))
        for index, first in enumerate(spots)
        for second in spots[index + 1 :]
    ]
    return SpotsView(spots=spots, named=named, distances=[one for one in bands if one[2] != "near"])


def band_of(feet: int) -> str:
    return next((name for name, most in BANDS.items() if feet <= most), "distant")
