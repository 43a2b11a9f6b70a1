"""A new game needs a Ruleset, a Game, and its name in GAMES. Nothing else has to know of it."""

import json

import pytest
from running import SOURCE, python

ENCOUNTER = """
ruleset: brawl
creatures: {Drinker: {hp: 4}, Bouncer: {hp: 4}}
map:
  grid: [".....", "....."]
groups:
  - {name: Guests, side: heroes, members: [{is: Drinker, id: drinker, at: A1}]}
  - {name: House, side: foes, members: [{is: Bouncer, id: bouncer, at: E1}]}
"""

PLAY = """
import json, sys
import brawl
from encounters.files import game

game.GAMES += ("brawl",)
sys.modules["encounters.files.brawl.game"] = brawl

from foemind import odds, plan, simulate

fight = sys.argv[1]
(order,) = plan(fight, rollouts=20, seed=1).orders
fights = simulate(fight, fights=1000, heroes="book", foes="book", seed=1, workers=1)
mean = odds(fight, "bouncer", "Punch", "drinker", place="B1").mean
print(json.dumps({"order": [order.action, order.targets], "heroes_win": fights.heroes_win, "mean": mean}))
"""


def first_blow_wins(own, other):
    """The chance that the one about to punch wins, by their HP."""
    return sum(1.0 if roll >= other else 1.0 - first_blow_wins(other - roll, own) for roll in range(1, 7)) / 6


def test_a_third_game_is_planned_and_simulated(tmp_path):
    fight = tmp_path / "tavern.yaml"
    fight.write_text(ENCOUNTER, encoding="utf-8")
    # From the source, since only a compiled class can extend a compiled Ruleset.
    played = json.loads(python("-c", PLAY, fight, build=SOURCE))
    assert played["order"] == ["Punch", ["drinker"]]
    assert played["mean"] == pytest.approx(3.5)
    assert played["heroes_win"] == pytest.approx(first_blow_wins(4, 4), abs=0.05)
