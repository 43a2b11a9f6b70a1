"""Light, darkness, and who can make out whom."""

from typing import Final

from mypy_extensions import i64

from encounters.core.places import NEAR, altitude
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import (
    ALLSIGHT,
    BLINDED,
    BLINDSIGHT,
    DARKSIGHT,
    ECHOLOCATION,
    INVISIBLE,
    KINDS,
    LIT,
    SEISMICSENSE,
    SHADED,
    SHEDS_LIGHT,
    SILENCED,
    SUNLIT,
    TELEPATHY,
    UNCONSCIOUS,
)

_MINDLESS: Final = 1 << KINDS.index("artificial")


def perceives(fight: Fight, being: Being, other: Being) -> bool:
    """Walls aside. One that does not perceive another acts as Blinded regarding it."""
    if _is_plain(fight, being, other):
        return True
    if being.has(UNCONSCIOUS):
        return False
    if _senses_without_eyes(being, other):
        return True
    if being.has(BLINDED) or (other.has(INVISIBLE) and not being.knacks & ALLSIGHT):
        return False
    return being.knacks & (DARKSIGHT | ALLSIGHT) != 0 or not (being.knacks & SHADED != 0 or in_darkness(fight, other))


def would_perceive(fight: Fight, being: Being, other: Being, mover: Being, place: i64) -> bool:
    """With one of the two at a place that it has yet to move to, which may be lit, or where its own light falls."""
    if _is_plain(fight, being, other):
        return True
    home, mover.at = mover.at, place
    is_perceived = perceives(fight, being, other)
    mover.at = home
    return is_perceived


def _is_plain(fight: Fight, being: Being, other: Being) -> bool:
    return not (
        fight.is_dark or being.has(BLINDED) or other.has(INVISIBLE) or (being.knacks | other.knacks) & SHADED != 0
    )


def _senses_without_eyes(being: Being, other: Being) -> bool:
    knacks = being.knacks
    return (
        knacks & BLINDSIGHT != 0
        or (knacks & ECHOLOCATION != 0 and not knacks & SILENCED)
        or (knacks & SEISMICSENSE != 0 and altitude(being.at) == 0 and altitude(other.at) == 0)
        or (knacks & TELEPATHY != 0 and not other.sheet.kinds & _MINDLESS)
    )


def in_darkness(fight: Fight, being: Being) -> bool:
    """A carried light reaches Near. Magical darkness beats any light."""
    if being.knacks & SHADED:
        return True
    if not fight.is_dark or being.knacks & (LIT | SUNLIT) or fight.board.is_lit(being.at, being.width):
        return False
    for bearer in fight.beings:
        if bearer.knacks & SHEDS_LIGHT and not bearer.out and fight.distance(bearer, being) <= NEAR:
            if fight.board.sees(bearer.at, bearer.width, being.at, being.width):
                return False
    return True


def in_sunlight(fight: Fight, being: Being) -> bool:
    return (fight.is_sunlit or being.knacks & SUNLIT != 0) and not being.knacks & SHADED
