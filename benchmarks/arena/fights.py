"""Encounter files, made from a map, a party and a band of foes. A number always gives the same fight."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from arena import forces, maps
from arena.forces import Block

GAMES = ("vagabond", "andrus")
TYPICAL_LEVEL = 3
WIDTHS = {"small": 1, "medium": 1, "large": 2, "huge": 3}

File = dict[str, Any]


def compose(
    game: str,
    dice: Random,
    ground: maps.Field,
    party: Sequence[tuple[Block, bool]],
    roles: dict[str, Block],
    band: Sequence[str],
) -> File:
    """`band` names each foe's role. In Vagabond the foes go first half of the time."""
    creatures = {role: roles[role] for role in band} | {f"hero{index}": block for index, (block, _) in enumerate(party)}
    sides = [
        [(f"hero{index}", back) for index, (_, back) in enumerate(party)],
        [(role, role == "archer" or roles[role].get("zone") == "backline") for role in band],
    ]
    groups = []
    for side, members in enumerate(sides):
        shapes = [(back, WIDTHS[creatures[name].get("size", "medium")]) for name, back in members]
        places = zip(members, ground.places(dice, side, shapes), strict=True)
        listed = [{"is": name, "id": f"{name}-{at}", "at": at} for (name, _), at in places]
        groups.append({"name": ("Heroes", "Foes")[side], "side": ("heroes", "foes")[side], "members": listed})
    file = {"ruleset": game, **ground.keys(), "creatures": creatures, "groups": groups}
    return file | ({"turn": "Foes"} if game == "vagabond" and dice.random() < 0.5 else {})


def in_turn(roles: Sequence[str], count: float) -> list[str]:
    return [roles[index % len(roles)] for index in range(int(count))]


def _ground(game: str, number: int, dice: Random) -> maps.Field:
    last = maps.river if game == "vagabond" else maps.ships
    return (maps.meadow, maps.ruins, maps.doorways, last)[number // 2 % 4](dice)


def even(game: str, number: int, toughness: float) -> File:
    """A few more foes than heroes, of two or three roles."""
    dice = Random(f"{game} {number}")
    if game == "vagabond":
        level = dice.randint(1, 4)
        ground = _ground(game, number, dice)
        party, roles = forces.vagabond_party(dice, level), forces.vagabond_foes(level, toughness)
        count = len(party) + dice.randint(1, 3)
    else:
        ground = _ground(game, number, dice)
        party, roles = forces.andrus_party(dice), forces.andrus_foes(toughness)
        count = len(party) + dice.randint(1, 2)
    band = in_turn(dice.sample(sorted(roles), dice.randint(2, 3)), count)
    return compose(game, dice, ground, party, roles, band)


def typical(game: str, number: int, count: float) -> File:
    """So many foes of ordinary toughness."""
    dice = Random(f"typical {game} {number}")
    ground = _ground(game, number, dice)
    if game == "vagabond":
        party, roles = forces.vagabond_party(dice, TYPICAL_LEVEL), forces.vagabond_foes(TYPICAL_LEVEL, 1.0)
    else:
        party, roles = forces.andrus_party(dice), forces.andrus_foes(1.0)
    return compose(game, dice, ground, party, roles, in_turn(dice.sample(sorted(roles), dice.randint(1, 3)), count))


def fight_text(game: str, number: int, toughness: float) -> str:
    """An even fight whose foes have no doctrine."""
    return json.dumps({"name": f"{game} {number}", **even(game, number, toughness)})
