"""The GM's word. Nothing here rolls: a Morale trigger that is met stays due, and no trait answers."""

from typing import cast, final

from mypy_extensions import i64

from encounters.core.board.places import CLOSE
from encounters.core.creature import DOWN, GONE, Unit
from encounters.core.gm_edits import GmEdits
from encounters.core.state import State
from encounters.vagabond.constants import (
    AT_ZERO,
    DEATH,
    FATIGUED,
    HURT,
    INCAPACITATED,
)
from encounters.vagabond.rules.damage import DEADLY_FATIGUE, leave
from encounters.vagabond.rules.forced_movement import release, update_patch_marks
from encounters.vagabond.rules.movement import (
    holder_of,
)
from encounters.vagabond.rules.statuses import cure, end_marks, refresh
from encounters.vagabond.state import Being, VagabondState
from encounters.vagabond.traits.trait import SELF, WHEN_HURT


def after_wound(fight: VagabondState, being: Being) -> list[str]:
    """Returns the names of the traits that might have answered."""
    when: i64 = HURT if being.hp else AT_ZERO | DEATH
    traits = [trait.cause for trait in being.sheet.traits if trait.when & when and trait.of == SELF]
    if being.hp:
        end_marks(fight, being, being.marks, WHEN_HURT)
        refresh(fight, being)
    else:
        being.died_in = fight.round
        leave(fight, being, DOWN)
    return traits


def after_healing(fight: VagabondState, being: Being) -> None:
    being.fatigue = min(being.fatigue, DEADLY_FATIGUE - 1)
    refresh(fight, being)


def set_status(fight: VagabondState, being: Being, status: i64, is_on: bool) -> None:
    if status == FATIGUED:
        being.fatigue = max(being.fatigue, 1) if is_on else i64(0)
    elif is_on:
        being.plain_statuses |= status
    if is_on:
        refresh(fight, being)
    else:
        cure(fight, being, status)
    if being.has(INCAPACITATED):
        for held in fight.beings:
            if holder_of(held) == being.index:
                release(fight, held)


def after_move(fight: VagabondState, being: Being) -> None:
    update_patch_marks(fight, being, False)
    for held in fight.beings:
        holder = holder_of(held)
        if holder >= 0 and (held is being or holder == being.index):
            if fight.distance(held, fight.beings[holder]) > CLOSE:
                release(fight, held)


@final
class VagabondGmEdits(GmEdits):
    def set_hp(self, state: State, unit: Unit, hp: i64) -> list[str]:
        if hp < unit.hp:
            state.hurt(unit, unit.hp - hp, unit)
            return after_wound(cast(VagabondState, state), cast(Being, unit))
        state.heal(unit, hp - unit.hp)
        after_healing(cast(VagabondState, state), cast(Being, unit))
        return []

    def set_condition(self, state: State, unit: Unit, condition: i64, is_on: bool) -> None:
        set_status(cast(VagabondState, state), cast(Being, unit), condition, is_on)

    def set_place(self, state: State, unit: Unit, place: i64) -> None:
        state.put(unit, place)
        after_move(cast(VagabondState, state), cast(Being, unit))

    def send_off(self, state: State, unit: Unit) -> None:
        leave(cast(VagabondState, state), cast(Being, unit), GONE)
