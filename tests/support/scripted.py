"""Small positions with objectives and triggers, the same in both games."""

import json

from encounters.core.dice import SeededDice
from encounters.core.state import UNDECIDED
from encounters.files.load import parse_encounter
from planner.arguments import make_policy
from planner.search.effort import Effort
from policies.policy import play

GAMES = ("vagabond", "andrus")
CREATURES = {
    "vagabond": {
        "Post": {"hp": 200, "speed": 0, "actions": [{"name": "Tap", "attack": "melee", "damage": "1"}]},
        "Thug": {
            "hp": 40,
            "actions": [
                {"name": "Club", "attack": "melee", "damage": "d4"},
                {"name": "Frenzy", "attack": "melee", "damage": "2d6"},
            ],
        },
    },
    "andrus": {
        "Post": {"body": 1, "speed": 1, "wit": 1, "health": 200},
        "Thug": {
            "body": 5,
            "speed": 3,
            "wit": 1,
            "health": 40,
            "actions": [
                {"name": "Club", "attack": "melee", "pool": "speed+strike"},
                {"name": "Frenzy", "attack": "melee", "pool": "body+strike"},
            ],
        },
    },
}


def thug(id, at, **keys):
    return {"is": "Thug", "id": id, "at": at, **keys}


def post(id, at, **keys):
    return {"is": "Post", "id": id, "at": at, **keys}


def text(game, heroes, foes, objective=None, theirs=None, **keys):
    """A deck of 26 by 5 squares, with an exit at Z1. `objective` is the foes', and `theirs` the heroes'."""
    groups = [
        {"name": "Party", "side": "heroes", "members": heroes, "objective": theirs},
        {"name": "Gang", "side": "foes", "members": foes, "objective": objective, "doctrine": "ruthless"},
    ]
    ground = {"legend": {"d": "deck"}, "grid": "\n".join(["d" * 26] * 4 + ["d" * 25 + "#"]), "exits": ["Z1"]}
    return json.dumps(
        {"ruleset": game, "map": ground, "creatures": CREATURES[game], "groups": groups, **keys}, indent=1
    )


def begun(*arguments, seed=1, **keys):
    rules = parse_encounter(text(*arguments, **keys)).build()
    state = rules.new_state()
    state.dice, state.sink = SeededDice(seed), []
    rules.begin(state)
    return rules, state


def played(*arguments, policy="veteran", rounds=30, **keys):
    rules, state = begun(*arguments, **keys)
    players = (make_policy(name, rules, 1, Effort(rollouts=40)) for name in ("veteran", policy))
    play(rules, state, *players, rounds)
    return state


def pass_turns(rules, state, until):
    """Nobody does anything until round `until` starts."""
    while state.result == UNDECIDED and state.round < until:
        rules.advance(state)


def unit(state, id):
    return next(one for one in state.units if one.id == id)


def told(state, kind):
    return [event for event in state.sink if isinstance(event, kind)]
