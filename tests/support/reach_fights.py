"""Small fights in the Blasted Reach."""

from itertools import product

from andrus_fights import LEGEND, Fight

from policies.veteran.policy import Veteran

ASHES = {
    "s": "shallow-ash",
    "D": "deep-ash",
    "c": "ash-cloud",
    "A": "active-fissure",
    "o": "dormant-fissure",
    "X": "consuming-fissure",
}


def reach(heroes, foes, *rows, **keys):
    return Fight(heroes, foes, None, map={"grid": "\n".join(rows), "legend": LEGEND | ASHES}, **keys)


def chance(dice, threshold):
    """By counting faces. The first die is the Wild Die."""
    wild = {1: -1, 5: 1, 6: 2}
    falls = list(product(range(1, 7), repeat=dice))
    return sum(wild.get(fall[0], 0) + sum(face >= 5 for face in fall[1:]) >= threshold for fall in falls) / len(falls)


def notes(fight, id="a"):
    return " ".join(fight.rules.text.reminders(fight.state, fight[id]))


def veterans_order(fight):
    """The order, and the squares that it walks before acting."""
    order = Veteran(fight.rules, 0).order(fight.state, fight["a"])
    assert fight.rules.refusal(fight.state, order) == ""
    path = fight.rules.routes(fight.state, fight["a"], order.dash).path(order.to)
    return order, [fight.state.board.name(place) for place in path]
