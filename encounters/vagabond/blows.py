"""Whom an Action will strike, worked out before it is taken."""

from mypy_extensions import i64

from encounters.core.areas import caught
from encounters.core.briefing import Blow
from encounters.core.creature import AT_FOES, SINGLE
from encounters.core.places import NOWHERE
from encounters.core.unit import Unit
from encounters.vagabond.actions import attack_count, further_targets, is_meant, target_of_part
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.sheets import Act
from encounters.vagabond.terms import CLEAVE


def blows(fight: Fight, being: Being, act: Act, place: i64, target: Being, aim: i64) -> list[Blow]:
    """The Action itself, and then each different part of a Combo."""
    struck: list[Unit] = [target]
    notes: list[str] = []
    if act.shape != SINGLE:
        inside = caught(fight, being, act, place, target.at if aim == NOWHERE else aim)
        struck = [unit for unit in inside if is_meant(fight, being, act, place, unit)]
    elif not len(act.parts) and (act.targets > 1 or act.properties & CLEAVE != 0):
        for other in further_targets(fight, being, act, place, target):
            struck.append(other)
        if act.properties & CLEAVE != 0 and len(struck) > 1:
            halved = struck if fight.settings.cleave_halves_both else struck[1:]
            notes.append(f"Cleave: half damage to {' and '.join([_name(fight, unit) for unit in halved])}.")
    if attack_count(being, act) > 1:
        notes.append(f"It makes this attack {attack_count(being, act)} times.")
    found = [Blow(act, struck, " ".join(notes))]
    for part in dict.fromkeys(list(act.parts)):
        found += _part(fight, being, part, place, target)
    return found


def _part(fight: Fight, being: Being, part: Act, place: i64, target: Being) -> list[Blow]:
    other = target_of_part(fight, being, part, place, target)
    if other is None or other is being:
        return []
    found = blows(fight, being, part, place, other, NOWHERE)
    if other is not target:
        # An earlier part may yet pull the target into reach, or grab it.
        unless = f" if it cannot be used on {_name(fight, target)}" if part.aimed_at == AT_FOES else ""
        note = f"{part.name} goes to {_name(fight, other)}{unless}. {found[0].note}"
        found[0] = Blow(part, found[0].targets, note.strip(), True)
    return found


def _name(fight: Fight, unit: Unit) -> str:
    return fight.scenario.members[unit.index].name
