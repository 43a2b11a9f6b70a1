"""Who is Close to whom."""

from mypy_extensions import i64

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import INCAPACITATED
from encounters.vagabond.traits import Occasion


def enemies_close(fight: Fight, being: Being, occasion: Occasion, least_size: i64, besides: Being) -> i64:
    """How many of a Being's enemies, able to fight and of at least some Size, are Close to it."""
    place, enemies, mover = occasion.place_of(being), fight.enemies(being), occasion.actor.index
    count: i64 = 0
    for slot in range(len(enemies)):
        at = occasion.place if enemies[slot].index == mover else enemies[slot].at
        if fight.board.is_close(at, enemies[slot].width, place, being.width):
            enemy = enemies[slot]
            if not enemy.out and enemy is not besides:
                count += i64(enemy.creature.bulk >= least_size and not enemy.has(INCAPACITATED))
    return count


def is_flanked(fight: Fight, being: Being, occasion: Occasion) -> bool:
    """Two enemies Close to it, neither more than one Size smaller. They need not stand on opposite sides."""
    return enemies_close(fight, being, occasion, being.sheet.bulk - 1, being) >= 2
