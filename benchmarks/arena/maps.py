"""Generated battlefields. The heroes start on the left and the foes on the right."""

from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import Any

from encounters.core.board.grid import square_name


class NoRoomError(Exception):
    """The creatures do not fit on their half of the map."""


@dataclass
class Field:
    rows: list[list[str]]
    gap: int
    """Columns between the two sides' front ranks."""
    legend: dict[str, Any] = field(default_factory=dict)
    scene: dict[str, str] = field(default_factory=dict)
    shift: int = 0
    """Columns by which both sides start further to the right."""

    def keys(self) -> dict[str, Any]:
        return {"map": {"grid": ["".join(row) for row in self.rows], "legend": self.legend}, "scene": self.scene}

    def places(self, dice: Random, side: int, creatures: list[tuple[bool, int]]) -> list[str]:
        """A place for each creature, given whether it hangs back and its width. Raises NoRoomError."""
        middle, tall = len(self.rows[0]) // 2, len(self.rows)
        free = [(x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark in ".dr"]
        free = [(x, y) for x, y in free if (x > middle if side else x < middle)]
        found = []
        for back, width in creatures:
            body, left = list(product(range(width), repeat=2)), set(free)
            fits = [(x, y) for x, y in free if all((x + dx, y + dy) in left for dx, dy in body)]
            if not fits:
                raise NoRoomError
            column = middle + self.shift + (1 if side else -1) * (self.gap // 2 + 3 * back)
            x, y = min(fits, key=lambda at: abs(at[0] - column) * 2 + abs(at[1] - tall / 2) * 0.6 + dice.random() * 2)
            free = [at for at in free if (at[0] - x, at[1] - y) not in body]
            found.append(square_name(x, y))
        return found


def _blank(dice: Random) -> Field:
    wide, tall = dice.randint(16, 24), dice.randint(9, 14)
    return Field([["."] * wide for _ in range(tall)], dice.choice((4, 6, 8, 12)))


def _scatter(dice: Random, ground: Field, mark: str, count: int) -> Field:
    """Small clumps that never touch, so that none seals anything off."""
    rows = ground.rows
    for _ in range(count):
        x, y = dice.randrange(1, len(rows[0]) - 2), dice.randrange(1, len(rows) - 2)
        if all(rows[y + dy][x + dx] == "." for dx in range(-1, 3) for dy in range(-1, 3)):
            for dx, dy in dice.sample([(0, 0), (0, 1), (1, 0), (1, 1)], dice.randint(2, 4)):
                rows[y + dy][x + dx] = mark
    return ground


def _divided(dice: Random, mark: str, thickness: int) -> Field:
    ground = _blank(dice)
    tall, middle = len(ground.rows), len(ground.rows[0]) // 2
    ways = {y + dy for y in dice.sample(range(1, tall - 2), dice.randint(1, 2)) for dy in range(dice.randint(1, 2))}
    for y in set(range(tall)) - ways:
        ground.rows[y][middle : middle + thickness] = mark * thickness
    return ground


def meadow(dice: Random) -> Field:
    return _scatter(dice, _blank(dice), ":", 8)


def ruins(dice: Random) -> Field:
    return _scatter(dice, _scatter(dice, _blank(dice), "#", 22), ":", 6)


def doorways(dice: Random) -> Field:
    return _scatter(dice, _divided(dice, "#", 1), "#", 4)


def river(dice: Random) -> Field:
    return _scatter(dice, _divided(dice, "~", 2), "#", 6)


def gate(dice: Random) -> Field:
    """One way through a wall or over a chasm, with the foes nearer to it than the heroes."""
    ground, mark = _blank(dice), dice.choice("#x")
    tall, middle = len(ground.rows), len(ground.rows[0]) // 2
    way = range(tall // 2, tall // 2 + dice.randint(1, 2))
    for y in set(range(tall)) - set(way):
        ground.rows[y][middle - 1 : middle + 1] = mark * 2
    return Field(ground.rows, 8, {"x": "chasm"}, shift=-2)


def chasms(dice: Random) -> Field:
    return Field(_scatter(dice, _blank(dice), "x", 60).rows, 4, {"x": "chasm"})


def ships_apart(dice: Random) -> Field:
    """Two decks, with water between them and one plank."""
    ground = ships(dice)
    middle, plank = len(ground.rows[0]) // 2, dice.randrange(1, len(ground.rows) - 1)
    for y, row in enumerate(ground.rows):
        row[middle:middle] = "dd" if y == plank else "~~"
    return Field(ground.rows, 8, ground.legend, ground.scene)


def ships(dice: Random) -> Field:
    """Two decks, rail to rail."""
    beam, length = dice.randint(3, 5), dice.randint(7, 10)
    deck = f"r{'d' * beam}r"
    rows = ["~" * (2 * beam + 6), *[f"~{deck}{deck}~"] * length, "~" * (2 * beam + 6)]
    sea = dice.choice(("calm", "moderate", "heavy"))
    return Field([list(row) for row in rows], 2, {"d": "deck", "r": "rail"}, {"sea": sea})
