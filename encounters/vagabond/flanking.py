"""Who is Close to whom."""

from mypy_extensions import i64

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import INCAPACITATED
from encounters.vagabond.traits import Occasion


def enemies_close(fight: Fight, being: Being, occasion: Occasion, least_size: i64, besides: Being) -> i64:
    """How many of a Being's enemies, able to fight and of at least some Size, are Close to it."""
    board, place = fight.board, occasion.place_of(being)
    count: i64 = 0
    for enemy in fight.enemies(being):
        if board.is_close(occasion.place_of(enemy), enemy.width, place, being.width):
            if not enemy.out and enemy is not besides:
                count += i64(enemy.creature.bulk >= least_size and not enemy.has(INCAPACITATED))
    return count


def is_flanked(fight: Fight, being: Being, occasion: Occasion) -> bool:
    """Two enemies Close to it, neither more than one Size smaller. They need not stand on opposite sides."""
    return enemies_close(fight, being, occasion, being.sheet.bulk - 1, being) >= 2
