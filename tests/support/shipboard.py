"""Fights on decks with holds, rigging and gaps."""

from andrus_fights import LEGEND, SWORD, Fight, one
from typed_dice import with_answers

from encounters.core.orders import Order
from policies.veteran.policy import Veteran

LEVELS = {
    **LEGEND,
    "D": {"terrain": "deck", "hold": 10},
    "H": {"terrain": "hatch", "hold": 10},
    "M": {"terrain": "rigging", "aloft": 15},
    "Y": {"terrain": "deck", "aloft": 15},
    "W": {"terrain": "water", "aloft": 15},
    "c": "canopy",
}
TWO_SHIPS = "\n".join(["ddr~~~rdd"] * 5)


def aboard(heroes, foes, grid=TWO_SHIPS, sea="calm", ceiling=None, **keys):
    scene = {"sea": sea, "ceiling": ceiling}
    return Fight(heroes, foes, None, map={"grid": grid, "legend": LEVELS}, scene=scene, **keys)


def swordsman(at, **keys):
    return one(at, actions=[SWORD], **keys)


def option(fight, name, who="a", target=None):
    unit = fight[who]
    action = next(action for action in unit.creature.options if action.name == name)
    return Order(unit.index, unit.at, action, fight[target or who].index)


def perform(fight, name, who="a", target=None, rolls=()):
    fight.rules.give_turn(fight.state, fight[who])
    order = option(fight, name, who, target)
    assert fight.rules.refusal(fight.state, order) == ""
    with_answers(fight.state, lambda state: fight.rules.apply(state, order), [[roll] for roll in rolls])
    fight.rules.give_turn(fight.state, fight["a"])


def advice(fight, who="a"):
    """The veteran's order, as the name of its action and where it leaves the unit."""
    fight.rules.give_turn(fight.state, fight[who])
    order = Veteran(fight.rules, 0).order(fight.state, fight[who])
    assert fight.rules.refusal(fight.state, order) == ""
    return order.action and order.action.name, fight.state.board.name(fight.rules.ends_at(fight.state, order))
