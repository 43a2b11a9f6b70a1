"""How much of a bestiary Foemind plays: how many creatures load, fight without an error, and have nothing unmodelled.

Usage: python benchmarks/bestiary.py FOLDER... [--fights N] [--list]      (folders of Foundry's JSON files)
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

from arena.published import actors_in

from encounters.files.importers.foundry.creature import read_actor
from encounters.files.load import parse_encounter
from encounters.files.vagabond.keys import FoeBlock
from planner.difficulty.tally import play_fights
from policies.veteran.policy import Veteran

STATS = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 5)
HEROES = {
    "Guard": {"stats": STATS, "level": 6, "trained": ["melee"], "armor": "medium", "weapons": ["longsword"]},
    "Archer": {"stats": STATS, "level": 6, "trained": ["ranged"], "armor": "light", "weapons": ["longbow"]},
}
POND = ["." * 8 + "~" * 8] * 12


def fight(block: dict[str, Any], count: int) -> None:
    """Four Heroes on the bank against the creature, which starts in the water if it can only swim."""
    swims = block.get("swim") and not block.get("speed") and not block.get("fly")
    heroes = [{"is": name, "count": 2, "at": at} for name, at in (("Guard", ["B5", "B6"]), ("Archer", ["A5", "A6"]))]
    file = {
        "ruleset": "vagabond",
        "creatures": {**HEROES, "Foe": block},
        "map": {"grid": POND},
        "groups": [
            {"name": "Party", "side": "heroes", "members": heroes},
            {"name": "Foes", "side": "foes", "members": [{"is": "Foe", "at": "I4" if swims else "D4"}]},
        ],
    }
    rules = parse_encounter(json.dumps(file), "bestiary.json").build()
    play_fights(rules, Veteran(rules, 1), Veteran(rules, 2), 1, 0, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--fights", type=int, default=20)
    parser.add_argument("--list", action="store_true", help="print each rule that is not played")
    options = parser.parse_args()
    actors = actors_in(options.folders)
    if not actors:
        parser.error("those folders hold no creatures")

    started, loaded = time.perf_counter(), []
    for data in actors:
        try:
            name, block = read_actor(data)
            FoeBlock.model_validate(block)
            loaded.append((name, block))
        except ValueError as error:
            print(f"{data.get('name')!r} does not load: {error}")
    seconds = time.perf_counter() - started

    fought = 0
    for name, block in loaded:
        try:
            fight(block, options.fights)
            fought += 1
        except Exception as error:
            print(f"{name!r} does not fight: {error!r}")
        for text in block["unmodelled"] if options.list else ():
            print(f"{name!r}: {text!r}")
    whole = sum(not block["unmodelled"] for _, block in loaded)
    print(f"load                {len(loaded)} of {len(actors)}, in {seconds:.2f} s")
    print(f"fight {options.fights:<3} times     {fought} of {len(actors)}")
    print(f"nothing unmodelled  {whole} of {len(actors)} ({whole / len(actors):.1%})")


if __name__ == "__main__":
    main()
