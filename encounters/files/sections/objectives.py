"""A group's `objective` key."""

import re
from typing import Annotated, Any

from pydantic import Field, model_validator

from encounters.core.board.board import Board
from encounters.core.board.places import beneath
from encounters.core.board.terrain import ALOFT, DECK, HATCH, HOLD, RAIL, RIGGING
from encounters.core.scenario import DELAY, GUARD, KINDS, NOBODY, SEIZE, TAKE_SHIP
from encounters.files.document import DocumentPart
from encounters.files.encounter import ObjectiveSpec
from encounters.files.fields import Name, Strict, likely, normalize, offer, quote, word
from encounters.files.schema import Names
from encounters.files.sections.groups import GroupsReader
from encounters.files.sections.references import Round, find_members, find_place, members_called

_KILL = "kill"
_ABOARD = (DECK, RAIL, RIGGING, HATCH, HOLD, ALOFT)
_PHRASES = {
    _KILL: r"kill",
    "guard": r"guard(?: (?P<what>.+?))??(?: (?:for|through round) (?P<rounds>\S+)(?: rounds?)?)?",
    "delay": r"delay(?: (?:for |through round )?(?P<rounds>\S+)(?: rounds?)?)?",
    "seize": r"seize(?: (?P<what>.+?))??(?: and escape(?: by (?P<exit>.+))?)?",
    "take-the-ship": r"take[ _-](?:the[ _-])?ship(?: at (?P<what>.+))?",
}
_ALLOWED = {GUARD: ("what", "rounds"), DELAY: ("rounds",), SEIZE: ("what", "exit", "carrier"), TAKE_SHIP: ("what",)}


class ObjectiveKeys(Strict):
    kind: Annotated[str, word(*_PHRASES)]
    what: Name | None = None
    rounds: Round | None = None
    exit: Names = Field(default_factory=list)
    carrier: Name | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_phrase(cls, value: Any) -> Any:
        """`guard C4` and `{guard: C4}` are both `{kind: guard, what: C4}`."""
        if isinstance(value, dict):
            for key, given in value.items():
                for kind in _PHRASES:
                    if normalize(key).replace("the", "") == normalize(kind).replace("the", ""):
                        rest = {other: item for other, item in value.items() if other != key}
                        subject = {"rounds" if kind == "delay" else "what": None if given is True else given}
                        return {"kind": kind, **subject, **rest}
            return value
        text = " ".join(str(value).split())[:1000]
        for kind, phrase in _PHRASES.items():
            match = re.fullmatch(phrase, text, re.IGNORECASE)
            if match:
                return {"kind": kind, **match.groupdict()}
        hint = offer(text.partition(" ")[0], ["kill", "guard", "delay", "seize", "take the ship"])
        raise ValueError(f"objective: {quote(value)} is not understood{hint}")


def read_objectives(
    root: DocumentPart, groups_reader: GroupsReader, board: Board, first_round: int
) -> tuple[ObjectiveSpec, ...]:
    """The members have their places by now."""
    parts = (root["groups"][group]["objective"] for group in range(len(groups_reader.groups)))
    objectives = (
        _objective(part, group, groups_reader, board, first_round)
        for group, part in enumerate(parts)
        if part.value != ""
    )
    return tuple(spec for spec in objectives if spec is not None)


def _objective(
    part: DocumentPart, group: int, groups_reader: GroupsReader, board: Board, first_round: int
) -> ObjectiveSpec | None:
    keys = None if part.value is None else part.validate(ObjectiveKeys)
    if keys is None:
        return None
    kind = NOBODY if keys.kind == _KILL else KINDS.index(keys.kind)
    side: int = groups_reader.groups[group]["side"]
    for key in ("what", "rounds", "exit", "carrier"):
        if getattr(keys, key) and key not in _ALLOWED.get(kind, ()):
            part[key].fault(f'objective: "{key}" does not go with {keys.kind}')
    if kind == NOBODY:
        return None
    if keys.rounds is not None and keys.rounds < first_round:
        part.fault(f"objective: it lasts through round {keys.rounds}, and this is already round {first_round}")
    if kind == DELAY:
        if keys.rounds is None:
            part.fault('objective: say how many rounds, like "delay 5"')
        return ObjectiveSpec(kind, group, side, rounds=keys.rounds or 0)
    if kind == TAKE_SHIP:
        return ObjectiveSpec(kind, group, side, _helm(part, keys.what, side, groups_reader, board))
    if keys.what is None:
        part.fault(f'objective: say what to {keys.kind}: a place, like "{keys.kind} C4", or a member\'s id')
        return None
    place, unit = "", NOBODY
    if members_called(groups_reader, keys.what):
        unit = _one(groups_reader, keys.what, part)
        one = groups_reader.drafts[unit]
        if (one.side == side) != (kind == GUARD):
            part.fault(f"objective: {one.id} is on {'the other' if kind == GUARD else 'its own'} side")
    else:
        ids = likely(keys.what, (one.id for one in groups_reader.drafts))
        place = find_place(board, keys.what, part, "objective", hint=f". Nor is it a member's id{ids}")
    if kind == GUARD:
        return ObjectiveSpec(kind, group, side, place, unit, keys.rounds or 0)
    carrier = NOBODY if keys.carrier is None else _carrier(part["carrier"], keys.carrier, group, unit, groups_reader)
    return ObjectiveSpec(kind, group, side, place, unit, exits=_exits(part, keys.exit, board), carrier=carrier)


def _one(groups_reader: GroupsReader, name: str, part: DocumentPart) -> int:
    named = find_members(groups_reader, name, part, "objective")
    if len(named) > 1:
        part.fault(
            f"objective: {quote(name)} is {len(named)} creatures. Name one, like {groups_reader.drafts[named[0]].id}"
        )
    return named[0] if named else NOBODY


def _carrier(part: DocumentPart, name: str, group: int, prize: int, groups_reader: GroupsReader) -> int:
    carrier = _one(groups_reader, name, part)
    if carrier != NOBODY:
        one = groups_reader.drafts[carrier]
        if one.group != group or not one.is_present:
            part.fault(f"carrier: {one.id} is not a member of this group who is in the fight")
        elif prize != NOBODY and groups_reader.drafts[prize].hp:
            part.fault(f'carrier: {groups_reader.drafts[prize].id} can be carried only at "hp: 0"')
    return carrier


def _exits(part: DocumentPart, names: list[str], board: Board) -> tuple[str, ...]:
    if not len(board.exits):
        part.fault('objective: the map has no way out to escape by. Give it "exits"')
        return ()
    where = part["exit"]
    exits = tuple(filter(None, (find_place(board, name, where, "exit") for name in names)))
    for name in exits:
        if board.find(name) not in list(board.exits):
            where.fault(f"exit: {name} is not one of the map's exits, such as {board.name(board.exits[0])}")
    return exits


def _helm(part: DocumentPart, name: str | None, side: int, groups_reader: GroupsReader, board: Board) -> str:
    """With none named, it is where the defenders' leader stands, or else the first of them who is aboard."""

    def is_aboard(place: str) -> bool:
        return board.shares_places or board.terrain_at(board.find(place)) in _ABOARD

    if name is not None:
        helm = find_place(board, name, part, "objective")
        if helm and not is_aboard(helm):
            part.fault(f"objective: {helm} is not on a ship's deck")
        return helm
    leaders = [groups_reader.drafts[group["leader"]] for group in groups_reader.groups if group["leader"] != NOBODY]
    for one in (*leaders, *groups_reader.drafts):
        if one.side != side and one.is_present and is_aboard(one.at):
            return board.name(beneath(board.find(one.at)))
    part.fault('objective: no defender stands on a deck. Name the helm, like "take the ship at C4"')
    return ""
