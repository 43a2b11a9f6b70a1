"""Focus, its upkeep, and Magic Wards."""

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.events import Triggered
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.rolling import passes_check
from encounters.vagabond.sheets import Act
from encounters.vagabond.terms import BERSERK, CAST, CASTS_BERSERK, DAZED, FREE_FOCUS, INCAPACITATED
from encounters.vagabond.traits import FOCUS, INSIDE, Mark


def ward_cost(fight: Fight, caster: Being, act: Act, target: Being) -> i64:
    """The extra Mana that a Hero's Spell needs to affect a Being."""
    if not target.sheet.ward or act.kind != CAST or not caster.sheet.mana_cap or target.side == caster.side:
        return 0
    return ward_due(fight, target)


def ward_due(fight: Fight, target: Being) -> i64:
    return target.sheet.ward * i64(target.warded_in != fight.round)


def can_pay_ward(caster: Being, act: Act, cost: i64, paid: i64) -> bool:
    """`paid` is how much of the Spell's own Mana has already left the caster's pool."""
    return act.mana + cost <= caster.sheet.mana_cap and act.mana - paid + cost <= caster.mana


def is_focus_of(mark: Mark, caster: Being) -> bool:
    return mark.lasting.clock == FOCUS and mark.source == caster.index and mark.left != INSIDE


def crowd_focus(fight: Fight, caster: Being, is_boon: bool) -> None:
    """A new Focus pushes older ones of its sort toward the caster's limit. One past it ends at the next Turn."""
    for being in fight.beings:
        if len(being.marks):
            being.marks = _crowded(being.marks, caster, is_boon)
    fight.patches = _crowded(fight.patches, caster, is_boon)


def _crowded(marks: vec[Mark], caster: Being, is_boon: bool) -> vec[Mark]:
    kept = vec[Mark]()
    for mark in marks:
        is_pushed = is_focus_of(mark, caster) and mark.lasting.is_boon == is_boon
        kept = append(kept, mark.with_left(max(mark.left - 1, 0)) if is_pushed else mark)
    return kept


def boons(fight: Fight, caster: Being) -> i64:
    """How many Casts it Focuses on for its own side. They come first: Spells on enemies get what Focus is left."""
    seen: i64 = 0
    count: i64 = 0
    for being in fight.beings:
        for mark in being.marks:
            if mark.lasting.is_boon and is_focus_of(mark, caster) and mark.left and not being.out:
                count += 1 - (seen >> mark.left & 1)
                seen |= 1 << mark.left
    return count


def sustains(fight: Fight, caster: Being, name: str, is_hostile: bool) -> bool:
    """Against an unwilling target a Hero pays 1 Mana and passes a Cast Check each Round."""
    if caster.has(INCAPACITATED | DAZED) or (caster.has(BERSERK) and not caster.knacks & CASTS_BERSERK) or caster.out:
        return False
    if not is_hostile or not caster.sheet.rolls_dice or caster.knacks & FREE_FOCUS:
        return True
    if not caster.mana or not fight.is_canny(caster) or not fight.dice.choose(caster, f"Focus on {name}", True):
        return False
    caster.mana -= 1
    if fight.sink is not None:
        fight.sink.append(Triggered(caster.index, f"Focus on {name}"))
    return passes_check(fight, caster, caster.sheet.cast, 0)
