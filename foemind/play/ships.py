"""A ship engagement at the table. When the ships come alongside, the fight goes on as the deck fight."""

import json
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from encounters.core.dice import Question
from encounters.core.scenario import FOES, HEROES, SIDES
from encounters.files.document import Document
from encounters.files.fields import normalize
from foemind.play.choices import Words
from foemind.play.commands import Command
from foemind.play.session import Change, Refused, Session
from planner.ships import text
from planner.ships.sailing import Sailing, ShipChoice

Captain = Literal["planner", "table"]


class VoyageNotes(BaseModel):
    """The engagement as it stands, by name, so that a later change of rules does not alter it."""

    range: str
    windward: str | None
    hulls: list[int]
    round: int
    waiting: list[str]
    ending: str
    subject: str | None
    steps: int = 0
    captains: list[Captain] = ["table", "planner"]
    is_on_deck: bool = False
    lately: list[str] = []
    order: str | None = None
    rolled: list[list[int]] = []
    asked: str | None = None
    """The roll that `order`, or with none the contest, waits for after those `rolled`."""


def starts_at_sea(setup: Mapping[str, Any]) -> bool:
    ships = setup.get("ships")
    return ships is not None and normalize(ships.get("range") or "") != "alongside"


def is_at_sea(setup: Mapping[str, Any], notes: Mapping[str, Any]) -> bool:
    return starts_at_sea(setup) and not notes.get("voyage", {}).get("is_on_deck")


@lru_cache(maxsize=4)
def _opening(setup: str) -> Sailing:
    """Kept, since its captain solves the whole engagement."""
    document = Document(setup, "encounter.json")
    document.is_under_way = True
    return Sailing(document, 0)


def _resume(setup: Mapping[str, Any], kept: Mapping[str, Any]) -> tuple[Sailing, VoyageNotes]:
    sailing = copy(_opening(json.dumps(setup)))
    sailing.now, sailing.log, sailing.events = sailing.now.copy(), [], []
    if "voyage" not in kept:
        return sailing, VoyageNotes.model_validate(sailing.position())
    notes = VoyageNotes.model_validate(kept["voyage"])
    sailing.set_position(notes.model_dump())
    return sailing, notes


class ShipCommand(Command):
    def act(self, change: Change, sailing: Sailing, notes: VoyageNotes) -> None:
        raise NotImplementedError

    def apply(self, change: Change) -> None:
        if not is_at_sea(change.setup, change.notes):
            raise Refused("No ships are under way.")
        sailing, notes = _resume(change.setup, change.notes)
        self.act(change, sailing, notes)
        change.notes["voyage"] = notes.model_dump(mode="json") | sailing.position()


def _step(
    change: Change, sailing: Sailing, notes: VoyageNotes, order: str | None, rolled: list[list[int]] | None
) -> None:
    sailing.seed = change.session.seed << 16 | notes.steps
    try:
        lines = sailing.step(order, rolled)
    except Question as question:
        notes.order, notes.rolled, notes.asked = order, rolled or [], str(question)
        return
    except ValueError as error:
        raise Refused(f"{error}.") from None
    notes.steps, notes.order, notes.rolled, notes.asked = notes.steps + 1, None, [], None
    notes.lately += lines
    for line in lines:
        change.say(line)


class Sail(ShipCommand):
    """Give the acting ship an order, or with none go on: the contest, or the planner's order.

    With `own_dice` the step asks for each roll. Without, the fight sails on until a ship needs the table's order.
    """

    type: Literal["sail"]
    order: Words | None = None
    own_dice: bool = False

    def act(self, change: Change, sailing: Sailing, notes: VoyageNotes) -> None:
        if sailing.is_over:
            raise Refused("The engagement is over.")
        order, notes.lately = self.order, []
        if order is None and sailing.acting is not None:
            order = notes.order or sailing.advice()
        _step(change, sailing, notes, order, [] if self.own_dice else None)
        while not self.own_dice and not sailing.is_over and "table" in notes.captains:
            if sailing.acting is not None and notes.captains[sailing.acting] == "table":
                return
            _step(change, sailing, notes, None if sailing.acting is None else sailing.advice(), None)


class SeaRoll(ShipCommand):
    type: Literal["sea_roll"]
    numbers: Annotated[list[Annotated[int, Field(ge=0, le=999)]], Field(min_length=1, max_length=100)]

    def act(self, change: Change, sailing: Sailing, notes: VoyageNotes) -> None:
        if notes.asked is None:
            raise Refused("Nothing is being asked.")
        _step(change, sailing, notes, notes.order, [*notes.rolled, self.numbers])


class SetHelm(ShipCommand):
    """Who commands a ship, and by the GM's word its Hull."""

    type: Literal["helm"]
    side: Literal["heroes", "foes"]
    captain: Captain | None = None
    hull: Annotated[int, Field(ge=1)] | None = None

    def act(self, change: Change, sailing: Sailing, notes: VoyageNotes) -> None:
        side = SIDES.index(self.side)
        notes.captains[side] = self.captain or notes.captains[side]
        if self.hull is not None:
            sailing.now.hulls[side] = min(self.hull, sailing.now.ships[side].hull)


class BoardShip(ShipCommand):
    type: Literal["board"]

    def act(self, change: Change, sailing: Sailing, notes: VoyageNotes) -> None:
        if not sailing.can_board:
            raise Refused("The ships are not alongside.")
        notes.is_on_deck = True
        change.say("The fight goes on across the decks.")


COMMANDS = [Sail, SeaRoll, SetHelm, BoardShip]


class ShipView(BaseModel):
    name: str
    side: str
    hull: int
    max_hull: int
    captain: Captain


class VoyagePanel(BaseModel):
    ships: list[ShipView]
    position: str
    range: str
    windward: str | None
    round: int
    ending: str
    can_board: bool
    acting: str | None
    choices: list[ShipChoice]
    """The best first."""
    asked: str | None
    lately: list[str]
    reminders: list[str]


def voyage_panel(session: Session) -> VoyagePanel | None:
    if not is_at_sea(session.setup, session.notes):
        return None
    sailing, notes = _resume(session.setup, session.notes)
    now = sailing.now
    return VoyagePanel(
        ships=[
            ShipView(
                name=now.ships[side].name,
                side=SIDES[side],
                hull=now.hulls[side],
                max_hull=now.ships[side].hull,
                captain=notes.captains[side],
            )
            for side in (HEROES, FOES)
        ],
        position=f"{text.position(now)}.",
        range=notes.range,
        windward=notes.windward,
        round=notes.round,
        ending=notes.ending,
        can_board=sailing.can_board,
        acting=None if sailing.acting is None else SIDES[sailing.acting],
        choices=[] if sailing.acting is None else sailing.choices(),
        asked=notes.asked,
        lately=notes.lately,
        reminders=text.reminders(now),
    )
