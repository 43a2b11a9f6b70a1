"""Fights of published Vagabond creatures, read from folders of Foundry's files."""

import json
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

from arena import forces, maps
from arena.fights import TYPICAL_LEVEL, WIDTHS, File, compose, in_turn
from arena.forces import Block
from encounters.files.importers.foundry.creature import read_actor

Bestiary = dict[str, Block]


def actors_in(folders: Iterable[Path]) -> list[dict[str, Any]]:
    stored = [json.loads(path.read_bytes()) for folder in folders for path in sorted(folder.rglob("*.json"))]
    return [data for data in stored if isinstance(data, dict) and data.get("type") == "npc"]


def read_bestiary(folders: Iterable[Path]) -> Bestiary:
    """The creatures that can fight on land, and that fit on a small map."""
    bestiary = {}
    for data in actors_in(folders):
        try:
            name, block = read_actor(data)
        except ValueError:
            continue
        fights = any("damage" in action or "weapon" in action for action in block.get("actions", ()))
        if fights and (block.get("speed") or block.get("fly")) and block.get("size", "medium") in WIDTHS:
            bestiary[name] = block
    return dict(sorted(bestiary.items()))


def even(bestiary: Bestiary, number: int, count: float) -> File:
    dice = Random(f"published {number}")
    level = dice.randint(2, 4)
    return _line_up(bestiary, dice, level, (0.4 * level, 2.0 * level), count)


def typical(bestiary: Bestiary, number: int, count: float) -> File:
    return _line_up(bestiary, Random(f"typical published {number}"), TYPICAL_LEVEL, (0.7, 5.0), count)


def _line_up(bestiary: Bestiary, dice: Random, level: int, threats: tuple[float, float], count: float) -> File:
    """One to three kinds, each with a Threat Level in that range."""
    fitting = [name for name, block in bestiary.items() if threats[0] <= block.get("threat_level", 0) <= threats[1]]
    kinds = dice.choices(fitting or list(bestiary), k=dice.choice((1, 2, 2, 3)))
    ground = dice.choice((maps.meadow, maps.ruins))(dice)
    return compose("vagabond", dice, ground, forces.vagabond_party(dice, level), bestiary, in_turn(kinds, count))
