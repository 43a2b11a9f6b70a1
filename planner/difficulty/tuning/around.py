"""Setting a file's party against one chosen monster, in place of the foes that it had."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from encounters.core.scenario import FOES, NOBODY, SIDES
from encounters.files.document import Document, Part
from encounters.files.encounter import Bands, Encounter
from encounters.files.errors import InputError
from encounters.files.fields import fold, quote
from encounters.files.load import read_document
from encounters.files.shelves import with_libraries
from planner.difficulty.tuning.edits import Edit, edited_text, entries, is_json
from planner.difficulty.tuning.kinds import Kind, is_foe, read_entries

MOST_ESCORTS = 2
_KINSHIP = ("kind", "lineage")


@dataclass(frozen=True)
class Staged:
    document: Document
    words: tuple[str, ...] = ()
    escorts: list[Kind] | None = None
    """Lesser creatures that might join the monster."""


def stage(document: Document, monster: str, lock: Sequence[str]) -> Staged:
    root = document.root
    if not isinstance(root.value, dict):
        read_document(document)
    groups = entries(root["groups"])
    foes = [number for number, group in enumerate(groups) if fold(group["side"].value) == SIDES[FOES]]
    member, edits, words, old = {"is": monster}, [], [], None
    stays: list[int] = []
    if any(groups[number]["members"].value for number in foes):
        old, lock = read_document(document)[0], [name for name in lock if fold(name) != fold(monster)]
        gone = [one for one in read_entries(root, old, lock) if one.group in foes and not one.is_locked]
        stays = [n for n in foes if len(entries(groups[n]["members"])) > sum(one.group == n for one in gone)]
        members = {index for one in gone for index in one.members}
        edits = _unnamed(root, old, members, set(foes) - set(stays))
        edits += [
            Edit("remove", ("groups", one.group, "members", one.index)) for one in gone[::-1] if one.group in stays
        ]
        words = ["Take out the foes that are not locked" if stays else "Take out the old foes"] * bool(gone)
        if gone and gone[0].keys.at and isinstance(old.ground, Bands):
            member["at"] = old.members[gone[0].members.start].at.rsplit("+", 1)[0]
    if stays:
        edits.append(Edit("insert", ("groups", stays[-1], "members", 0), member))
    edits += [Edit("remove", ("groups", number)) for number in foes[::-1] if number not in stays]
    if not stays:
        edits.append(Edit("insert", ("groups", len(groups) - len(foes)), {"side": SIDES[FOES], "members": [member]}))
    staged = Document(edited_text(document, edits, is_json(document.origin)), document.origin)
    try:
        new = read_document(staged)[0]
    except InputError as error:
        raise InputError(
            replace(one, file="", line=None) if quote(monster) in one.cause else one for one in error.problems
        ) from None
    entry = next(one for one in read_entries(staged.root, new, ())[::-1] if is_foe(new, one.group) and not one.index)
    block = new.members[entry.members.start].block
    return Staged(staged, (*words, f"Bring in {new.blocks[block][0]}"), _escorts(new, block, entry.group, old))


def _unnamed(root: Part, old: Encounter, members: set[int], groups: set[int]) -> list[Edit]:
    """Takes out whatever speaks of the members and groups that go."""
    edits = [
        Edit("remove", ("groups", n, "leader")) for n, group in enumerate(old.groups) if group["leader"] in members
    ]
    goals = (goal for goal in old.outline.goals if {goal.unit, goal.carrier} & members)
    edits += [Edit("remove", ("groups", goal.group, "objective")) for goal in goals]
    stale = [
        number
        for number, one in enumerate(old.outline.triggers)
        if members & {*one.watched, *one.arrivals, *(unit for unit, _, _ in one.locks)}
        or groups & {group for group, _ in one.changes}
    ]
    if stale and len(stale) == len(old.outline.triggers):
        edits.append(Edit("remove", ("triggers",)))
    else:
        edits += [Edit("remove", ("triggers", number)) for number in stale[::-1]]
    if old.first != NOBODY and old.first in members:
        edits.append(Edit("set", ("turn",), SIDES[FOES]))
    if old.initiative:
        edits.append(Edit("remove", ("initiative",)))
    helm = root["ships"]["foes"]["helm"].value
    if helm is not None and fold(helm) in (fold(old.members[index].id) for index in members):
        edits.append(Edit("remove", ("ships", "foes", "helm")))
    return edits


def _escorts(new: Encounter, block: int, group: int, old: Encounter | None) -> list[Kind]:
    """The strongest of the old foes that are weaker than the monster or, with none, of its kin in the library."""
    game, (name, keys), hp = new.game, new.blocks[block], new.creatures()[block].hp
    found: dict[str, int] = {}
    if old is not None:
        staying = {new.blocks[one.block][0] for one in new.members}
        creatures = old.creatures()
        foes = (creatures[one.block] for one in old.members if is_foe(old, one.group))
        found = {one.name: one.hp for one in foes if one.hp < hp and one.name not in staying}
    kinship = [(key, value) for key in _KINSHIP if (value := getattr(keys, key, None))]
    for shelf in with_libraries((), game.name) if kinship and not found else ():
        for listing in shelf.listings:
            with suppress(InputError):
                if listing.ruleset == game.name and listing.name != name:
                    other = listing.block()
                    # In Andrus, a character with no tier is a hero.
                    if getattr(other, "tier", True) and all(getattr(other, key, None) == own for key, own in kinship):
                        creature = game.build_creature(listing.name, other, new.settings)
                        if creature.hp < hp and not creature.is_extra:
                            found.setdefault(listing.name, creature.hp)
    return [Kind(name, found[name], group) for name in sorted(found, key=lambda name: -found[name])[:MOST_ESCORTS]]
