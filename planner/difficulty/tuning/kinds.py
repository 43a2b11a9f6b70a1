"""The kinds of foe in a fight, and which of them may be taken out, copied or toughened."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from encounters.core.scenario import FOES, NOBODY
from encounters.files.document import Part
from encounters.files.encounter import Encounter, Fighter
from encounters.files.errors import refusal
from encounters.files.fields import fold, likely, quote
from encounters.files.schema import MemberKeys


@dataclass(frozen=True)
class Entry:
    """One item of a group's `members`."""

    group: int
    index: int
    keys: MemberKeys
    members: range
    is_locked: bool


@dataclass
class Kind:
    """The unlocked foes of one group that share a stat block, and enter together."""

    name: str
    hp: int
    group: int
    entries: list[Entry] = field(default_factory=list)
    """Empty for a ship's crew, or for an escort that is not yet in the fight."""
    count: int = 0
    spare: int = 0
    """How many may be taken out."""
    can_grow: bool = True
    is_crew: bool = False

    @property
    def can_toughen(self) -> bool:
        return not self.is_crew


def read_entries(root: Part, encounter: Encounter, lock: Sequence[str]) -> list[Entry]:
    """A lock names a member, an entry, a creature or a group. Raises InputError if it names nobody."""
    found, known = [], [name for name, _ in encounter.blocks]
    for number, group in enumerate(root["groups"].entries()):
        first = next(index for index, one in enumerate(encounter.members) if one.group == number)
        for index, part in enumerate(group["members"].entries()):
            keys = MemberKeys.model_validate(part.value)
            members = range(first, first + (keys.count or 1))
            first = members.stop
            names = [keys.creature, *filter(None, [keys.id, keys.name])]
            names += [name for member in members for name in _names(encounter, encounter.members[member])]
            known += names
            found.append(Entry(number, index, keys, members, keys.locked or _is_among(names, lock)))
    known += [name for one in encounter.members for name in _names(encounter, one)]
    for name in lock:
        if not _is_among([name], known):
            raise refusal(f"lock: nobody in this fight is called {quote(name)}{likely(name, known)}")
    return found


def is_foe(encounter: Encounter, group: int) -> bool:
    return bool(encounter.groups[group]["side"] == FOES)


def named_members(root: Part, encounter: Encounter) -> set[int]:
    """Those whom a leader, an objective, a trigger, a helm or `turn` calls by their own id."""
    parts = [root["triggers"], root["turn"], root["ships"]["foes"]["helm"]]
    parts += [group[key] for group in root["groups"].entries() for key in ("leader", "objective")]
    text = fold(json.dumps([part.value for part in parts], ensure_ascii=False))
    helm = fold(parts[2].value)
    used = {encounter.first, *(group["leader"] for group in encounter.groups)}
    used.update(unit for goal in encounter.outline.goals for unit in (goal.unit, goal.carrier))
    for trigger in encounter.outline.triggers:
        used.update(trigger.watched, trigger.arrivals, (unit for unit, _, _ in trigger.locks))
    ids = [fold(one.id) for one in encounter.members]
    return {index for index, id_ in enumerate(ids) if (index in used and id_ in text) or id_ == helm}


def removable(entry: Entry, named: set[int]) -> int:
    """Members go from the end of an entry, so that the rest keep their ids."""
    return entry.members.stop - max(
        (index + 1 for index in entry.members if index in named), default=entry.members.start
    )


def read_kinds(encounter: Encounter, found: list[Entry], named: set[int], lock: Sequence[str]) -> list[Kind]:
    hp = [creature.hp for creature in encounter.creatures()]
    kinds: dict[tuple[int, int, int], Kind] = {}
    for entry in found:
        one = encounter.members[entry.members.start]
        if is_foe(encounter, entry.group) and one.hp and not entry.is_locked:
            fresh = Kind(encounter.blocks[one.block][0], hp[one.block], entry.group)
            kind = kinds.setdefault((entry.group, one.block, one.cue), fresh)
            kind.entries.append(entry)
            kind.count += len(entry.members)
            kind.spare += removable(entry, named)
            # A trigger would not know of reinforcements that had entries of their own.
            kind.can_grow = one.cue == NOBODY or (entry.keys.count is not None and named.isdisjoint(entry.members))
    listed = {index for entry in found for index in entry.members}
    crew = [one for index, one in enumerate(encounter.members) if index not in listed and is_foe(encounter, one.group)]
    result = list(kinds.values())
    if crew and not _is_among([name for one in crew for name in _names(encounter, one)], lock):
        block, many = crew[0].block, len(crew)
        result.append(Kind(encounter.blocks[block][0], hp[block], crew[0].group, [], many, many, is_crew=True))
    if any(kind.can_grow and kind.spare for kind in result):
        for kind in result:
            kind.can_grow &= kind.count > 1 or kind.spare > 0  # A boss gets no twin.
    return result


def _names(encounter: Encounter, one: Fighter) -> list[str]:
    return [one.id, one.name, encounter.blocks[one.block][0], encounter.groups[one.group]["name"]]


def _is_among(names: Sequence[str], others: Sequence[str]) -> bool:
    return not set(map(fold, names)).isdisjoint(map(fold, others))
