"""Who can make out whom."""

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import ALLSIGHT, BLINDED, BLINDSIGHT, DARKSIGHT, INVISIBLE, UNCONSCIOUS


def perceives(fight: Fight, being: Being, other: Being) -> bool:
    """Walls aside. One that does not perceive another acts as Blinded regarding it."""
    if not (fight.is_dark or being.has(BLINDED) or other.has(INVISIBLE)):
        return True
    if being.knacks & BLINDSIGHT:
        return not being.has(UNCONSCIOUS)
    if being.has(BLINDED) or (other.has(INVISIBLE) and not being.knacks & ALLSIGHT):
        return False
    return not fight.is_dark or being.knacks & (DARKSIGHT | ALLSIGHT) != 0
