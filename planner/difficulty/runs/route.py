"""From a list of fights and rests to a checked run."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from encounters.core.dice import mix
from encounters.core.ruleset import Ruleset
from encounters.files.errors import InputError, Problem, refusal
from encounters.files.fields import fold, quote
from encounters.files.load import open_fight, read_document
from planner.difficulty.batches import Match, open_match
from planner.difficulty.runs.party import companions, party_of, walk_in
from planner.saved.finding import saved_position
from planner.search.effort import Effort

MAX_LEGS = 20

Step = str | os.PathLike[str]


@dataclass(frozen=True)
class Leg:
    match: Match
    party: tuple[int, ...]
    """Each hero's index among this fight's members."""
    rests: tuple[str, ...] = ()
    """Those taken before it."""
    notes: tuple[str, ...] = ()


def read_route(steps: Sequence[Step], heroes: str, foes: str, seed: int, effort: Effort) -> tuple[Leg, ...]:
    if len(steps) < 2:
        raise refusal("a run needs at least two fights. For one, use simulate or rate")
    try:
        match = open_match(steps[0], heroes, foes, seed, effort)
    except InputError as error:
        order = [] if os.path.exists(steps[0]) else [Problem("", None, "A run starts with a fight")]
        raise InputError([*error.problems, *order]) from None
    _check_afoot(match, steps[0])
    rules = match.encounter.build()
    party = party_of(match.encounter)
    if not party:
        raise refusal("the first fight of a run needs heroes who are there as it opens", steps[0])
    others = [match.encounter.members[index] for index in companions(match.encounter) if index not in party]
    names = ", ".join(dict.fromkeys(one.squad or one.name for one in others))
    legs = [
        Leg(
            match,
            tuple(party),
            notes=(f"Not of the party, and left behind unless the next file lists them: {names}.",) if others else (),
        )
    ]
    words = {fold(word): rest for rest in rules.rests for word in (rest, rest.removesuffix("-rest"))}
    taken: list[str] = []
    pause: list[str] = []
    for step in steps[1:]:
        rest = words.get(fold(step)) if isinstance(step, str) and "." not in step else None
        if rest is not None:
            if reason := rules.rest_refusal(rest, taken):
                raise refusal(reason)
            taken.append(rest)
            pause.append(rest)
        elif len(legs) == MAX_LEGS:
            raise refusal(f"a run has at most {MAX_LEGS} fights")
        else:
            leg = _later_leg(legs[0], rules, os.fspath(step))
            legs.append(replace(leg, match=replace(leg.match, seed=mix(match.seed, len(legs))), rests=tuple(pause)))
            pause = []
    if pause:
        raise refusal(f"a run ends with a fight, and this one ends with {quote(pause[-1])}")
    return tuple(legs)


def _later_leg(start: Leg, rules: Ruleset, fight: str) -> Leg:
    first = start.match.encounter
    if saved_position(fight) is not None:
        raise refusal("a saved fight is already under way, so it can only be the first of a run", fight)
    try:
        document = open_fight(fight)
    except InputError as error:
        rests = Problem("", None, f"The rests of {rules.name.title()} are {', '.join(rules.rests)}")
        raise InputError([*error.problems, *([] if os.path.exists(fight) else [rests])]) from None
    document.needs_heroes = False
    later = read_document(document)[0]
    if later.ruleset != first.ruleset:
        raise refusal(f"it is for {later.ruleset.title()}, and the party plays {first.ruleset.title()}", fight)
    _check_afoot(replace(start.match, encounter=later, state=None), fight)
    encounter, notes = walk_in(first, later, fight)
    ids = [one.id for one in encounter.members]
    party = tuple(ids.index(first.members[index].id) for index in start.party)
    creatures = encounter.creatures()
    for before, index in zip(start.party, party, strict=True):
        hero = rules.scenario.members[before]
        if creatures[encounter.members[index].block].hp != hero.creature.hp:
            raise refusal(f'its "rules" give {hero.name} other HP than those of the first fight do', fight)
    return Leg(replace(start.match, encounter=encounter, state=None), party, notes=tuple(notes))


def _check_afoot(match: Match, fight: Step) -> None:
    if match.encounter.is_at_sea and match.state is None:
        cause = "it starts at sea, and a run carries no ship. Use the boarding that foemind sail --out writes"
        raise refusal(cause, fight)
