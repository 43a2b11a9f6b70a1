"""Setting a file's party against one chosen monster, in place of the foes that it had."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from encounters.core.board.board import split_height
from encounters.core.scenario import FOES, NOBODY, SIDES
from encounters.files.document import Document, DocumentPart
from encounters.files.encounter import Bands, Encounter
from encounters.files.errors import InputError
from encounters.files.fields import normalize, quote
from encounters.files.load import read_document
from encounters.files.lookup import with_libraries
from planner.difficulty.tuning.edits import Edit, edited_text, is_json
from planner.difficulty.tuning.lineup import FoeKind, MemberEntry, is_foe, read_entries

MOST_ESCORTS = 2
_KINSHIP = ("kind", "lineage")


@dataclass(frozen=True)
class StartingFight:
    """The encounter that tuning starts from, and in `words`, how it differs from the file."""

    document: Document
    words: tuple[str, ...] = ()
    escorts: list[FoeKind] | None = None
    """Lesser creatures that might join the monster."""


def build_around(document: Document, monster: str, lock: Sequence[str]) -> StartingFight:
    """If the monster is among the foes already, it stays as it is."""
    root = document.root
    foes = [n for n, group in enumerate(root["groups"].entries()) if normalize(group["side"].value) == SIDES[FOES]]
    has_foes = any(root["groups"][number]["members"].value for number in foes)
    old = read_document(document)[0] if has_foes or not isinstance(root.value, dict) else None
    member, edits = {"is": monster}, []
    gone: list[MemberEntry] = []
    kept: list[MemberEntry] = []
    if old is not None:
        found = read_entries(root, old, [name for name in lock if normalize(name) != normalize(monster)])
        for one in (one for one in found if one.group in foes):
            (kept if one.is_locked or _is_monster(old, one, monster) else gone).append(one)
        emptied = set(foes) - {one.group for one in kept}
        edits = _unnamed(root, old, {index for one in gone for index in one.members}, emptied)
        edits += [Edit("remove", ("groups", one.group, "members", one.index)) for one in reversed(gone)]
        if gone and gone[0].keys.at and isinstance(old.ground, Bands):
            member["at"] = split_height(old.members[gone[0].members.start].at)[0]
    stays = [one.group for one in kept]
    is_new = old is None or not any(_is_monster(old, one, monster) for one in kept)
    if is_new and stays:
        edits.append(Edit("insert", ("groups", stays[-1], "members", 0), member))
    edits += [Edit("remove", ("groups", number)) for number in reversed(foes) if number not in stays]
    if not stays:
        end = len(root["groups"].entries()) - len(foes)
        edits.append(Edit("insert", ("groups", end), {"side": SIDES[FOES], "members": [member]}))
    starting = Document(edited_text(document, edits, is_json(document.origin)), document.origin)
    try:
        new = read_document(starting)[0]
    except InputError as error:
        raise InputError(
            replace(one, file="", line=None) if quote(monster) in one.cause else one for one in error.problems
        ) from None
    entry = next(one for one in read_entries(starting.root, new, ()) if _is_monster(new, one, monster))
    block = new.members[entry.members.start].block
    former, kin = _former(new, old), _kin(new, block)
    hp = new.creatures()[block].hp
    lesser = [{name: own for name, own in some.items() if own < hp} for some in (former, kin)]
    escorts = (lesser[1] or lesser[0]) if is_new else (lesser[0] or lesser[1])
    strongest = sorted(escorts, key=lambda name: -escorts[name])[:MOST_ESCORTS]
    words = [f"Take out the {'other unlocked' if kept else 'old'} foes"] * bool(gone)
    words += [f"Bring in {new.blocks[block][0]}"] * is_new
    return StartingFight(starting, tuple(words), [FoeKind(name, escorts[name], entry.group) for name in strongest])


def _is_monster(encounter: Encounter, entry: MemberEntry, monster: str) -> bool:
    names = entry.keys.creature, encounter.blocks[encounter.members[entry.members.start].block][0]
    return is_foe(encounter, entry.group) and normalize(monster) in map(normalize, names)


def _unnamed(root: DocumentPart, old: Encounter, members: set[int], groups: set[int]) -> list[Edit]:
    """Takes out whatever speaks of the members and groups that go."""
    edits = [
        Edit("remove", ("groups", n, "leader")) for n, group in enumerate(old.groups) if group["leader"] in members
    ]
    objectives = (objective for objective in old.script.objectives if {objective.unit, objective.carrier} & members)
    edits += [Edit("remove", ("groups", objective.group, "objective")) for objective in objectives]
    stale = [
        number
        for number, one in enumerate(old.script.triggers)
        if members & {*one.watched, *one.arrivals, *(unit for unit, _, _ in one.locks)}
        or groups & {group for group, _ in one.changes}
    ]
    if stale and len(stale) == len(old.script.triggers):
        edits.append(Edit("remove", ("triggers",)))
    else:
        edits += [Edit("remove", ("triggers", number)) for number in stale[::-1]]
    if old.first != NOBODY and old.first in members:
        edits.append(Edit("set", ("turn",), SIDES[FOES]))
    if old.initiative:
        edits.append(Edit("remove", ("initiative",)))
    helm = root["ships"]["foes"]["helm"].value
    if helm is not None and normalize(helm) in (normalize(old.members[index].id) for index in members):
        edits.append(Edit("remove", ("ships", "foes", "helm")))
    return edits


def _former(new: Encounter, old: Encounter | None) -> dict[str, int]:
    """The HP of each creature that was taken out, by name."""
    if old is None:
        return {}
    staying, creatures = {new.blocks[one.block][0] for one in new.members}, old.creatures()
    foes = (creatures[one.block] for one in old.members if is_foe(old, one.group))
    return {one.name: one.hp for one in foes if one.name not in staying}


def _kin(new: Encounter, block: int) -> dict[str, int]:
    """The HP of each foe in the libraries that shares the monster's kind or lineage, by name."""
    game, (name, keys) = new.game, new.blocks[block]
    kinship = [(key, value) for key in _KINSHIP if (value := getattr(keys, key, None))]
    found: dict[str, int] = {}
    for shelf in with_libraries((), game.name) if kinship else ():
        for definition in (one for one in shelf.definitions if one.ruleset == game.name and one.name != name):
            with suppress(InputError):
                other = definition.block()
                if not game.is_hero(other) and all(getattr(other, key, None) == own for key, own in kinship):
                    creature = game.build_creature(definition.name, other, new.settings)
                    if not creature.is_extra:
                        found.setdefault(definition.name, creature.hp)
    return found
