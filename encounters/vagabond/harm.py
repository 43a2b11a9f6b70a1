"""Taking damage, and dying at 0 HP."""

from mypy_extensions import i64

from encounters.core.unit import DOWN
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.morale import check_morale
from encounters.vagabond.statuses import refresh
from encounters.vagabond.terms import ALWAYS


def wound(fight: Fight, being: Being, amount: i64, source: Being) -> None:
    if amount <= 0 or being.out:
        return
    fight.hurt(being, amount, source)
    if being.hp == 0:
        fight.remove(being, DOWN)
    elif being.triggers & ALWAYS:
        refresh(fight, being)
    if not being.sheet.rolls_dice:
        check_morale(fight, being.group)
