"""Who is Close to whom."""

from mypy_extensions import i64

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import INCAPACITATED
from encounters.vagabond.traits import Occasion


def enemies_close(fight: Fight, being: Being, occasion: Occasion, least_size: i64, besides: Being) -> i64:
    """How many of a Being's enemies, able to fight and of at least some Size, are Close to it."""
    place = occasion.place_of(being)
    count: i64 = 0
    for enemy in fight.enemies(being):
        if not enemy.out and enemy is not besides:
            if fight.board.is_close(occasion.place_of(enemy), enemy.width, place, being.width):
                count += i64(enemy.creature.bulk >= least_size and not enemy.has(INCAPACITATED))
    return count


def is_flanked(fight: Fight, being: Being, occasion: Occasion) -> bool:
    """Two enemies Close to it, neither more than one Size smaller. They need not stand on opposite sides."""
    place, enemies, mover = occasion.place_of(being), fight.enemies(being), occasion.actor.index
    near: i64 = 0  # A quick count rules most places out.
    for slot in range(len(enemies)):
        at = occasion.place if enemies[slot].index == mover else enemies[slot].at
        near += i64(fight.board.may_be_close(at, enemies[slot].width, place, being.width) & (enemies[slot].out == 0))
    return near >= 2 and enemies_close(fight, being, occasion, being.sheet.bulk - 1, being) >= 2
