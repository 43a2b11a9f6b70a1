"""Two ships with plain crews: every helm is 5D and every gunner 4D."""

import json

from encounters.core.pausing import PausingDice, in_turn
from encounters.files.andrus.ships import open_engagement
from encounters.files.load import parse_encounter

HAND = {
    "body": 2,
    "speed": 2,
    "wit": 2,
    "health": 4,
    "talents": {"precision": 2, "survival": 3, "strike": 3},
    "actions": [{"name": "Pin", "attack": "melee", "pool": "body+strike"}],
}


def ships_file(heroes=None, foes=None, sea="calm", rules=None, hand=None, **position):
    def ship(name, keys):
        return {"name": name, "class": "merchant-caravel", "crew": {"is": "Hand", "count": 4}} | (keys or {})

    return {
        "ruleset": "andrus",
        "scene": {"sea": sea},
        "rules": rules,
        "creatures": {"Hand": HAND | (hand or {})},
        "ships": {"heroes": ship("Tern", heroes), "foes": ship("Skua", foes), "range": "near", "windward": "foes"}
        | position,
    }


def read(data):
    return parse_encounter(json.dumps(data, indent=1), "sea.json")


def saved(folder, data):
    path = folder / "sea.json"
    path.write_text(json.dumps(data), encoding="utf-8")
    return str(path)


def at_sea(**keys):
    encounter = read(ships_file(**keys))
    return open_engagement(encounter, encounter.build().scenario)


def rolling(now, *results):
    """The engagement, with these results to come and its events kept."""
    now.dice, now.sink = PausingDice(in_turn([[result] for result in results])), []
    return now
