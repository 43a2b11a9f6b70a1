"""What objectives and triggers refer to: members, groups, places and rounds."""

from typing import Annotated

from pydantic import Field

from encounters.core.board.board import Board
from encounters.core.board.places import altitude
from encounters.core.board.terrain import CHASM, WALL
from encounters.files.document import DocumentPart
from encounters.files.fields import likely, normalize, quote
from encounters.files.schema import LAST_ROUND, Whole
from encounters.files.sections.groups import GroupsReader

Round = Annotated[Whole, Field(ge=1, le=LAST_ROUND)]


def members_called(groups_reader: GroupsReader, name: str) -> list[int]:
    """By a member's id, the id of an entry with a `count`, or a group's name."""
    drafts = groups_reader.drafts
    for same in (str, normalize):
        for labels in (
            [one.id for one in drafts],
            [one.keys.id or one.keys.creature for one in drafts],
            [groups_reader.groups[one.group]["name"] for one in drafts],
        ):
            named = [index for index, label in enumerate(labels) if same(label) == same(name)]
            if named:
                return named
    return []


def find_members(groups_reader: GroupsReader, name: str, part: DocumentPart, key: str) -> list[int]:
    named = members_called(groups_reader, name)
    if not named and groups_reader.is_whole:
        known = [*(one.id for one in groups_reader.drafts), *(group["name"] for group in groups_reader.groups)]
        part.fault(f"{key}: no member or group is called {quote(name)}{likely(name, known)}")
    return named


def find_place(board: Board, name: str, part: DocumentPart, key: str, in_the_air: bool = False, hint: str = "") -> str:
    """Its name as the board spells it, or nothing."""
    try:
        place = board.find(name)
    except ValueError as error:
        part.fault(f"{key}: {error}{hint}")
        return ""
    ground = board.terrain_at(place)
    if ground == WALL or (ground == CHASM and not altitude(place)):
        part.fault(f"{key}: {board.name(place)} is {'in a wall' if ground == WALL else 'a chasm'}")
    elif altitude(place) and not in_the_air:
        part.fault(f"{key}: {board.name(place)} is in the air")
    else:
        return board.name(place)
    return ""
