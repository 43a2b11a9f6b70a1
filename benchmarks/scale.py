"""How time and memory grow with the creatures and the squares, up to the limits. Each size runs in its own process."""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

SIZES = ((10, 20), (100, 20), (10, 63), (100, 63), (200, 200))
"""Creatures, and squares to a side."""
COMPANIES = {
    "vagabond": (["Fighter 3", "Hunter 3", "Rogue 3", "Barbarian 3", "Wizard 3"], ["Orc", "Bandit Archer", "Guard"]),
    "andrus": (["Tide Guard", "Calri Scout", "Marsh Wrestler"], ["Corsair", "Eyrie Archer", "Road Bandit"]),
}


def fight(game: str, creatures: int, side: int) -> dict[str, Any]:
    """Open ground, with a twelfth of it wall and a twelfth rough."""
    draw = random.Random(side)
    grid = ["".join(draw.choices(".#:", (10, 1, 1), k=side)) for _ in range(side)]
    groups = [
        {"side": name, "members": [kinds[number % len(kinds)] for number in range(creatures // 2)]}
        for name, kinds in zip(("heroes", "foes"), COMPANIES[game], strict=True)
    ]
    return {"ruleset": game, "map": {"grid": grid}, "groups": groups}


def run(*arguments: object) -> tuple[dict[str, Any], float, float]:
    """A command's JSON, its seconds and its peak megabytes."""
    began = time.perf_counter()
    command = [sys.executable, "-P", "-m", "foemind", *map(str, arguments), "--seed", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return answer, time.perf_counter() - began, usage.ru_maxrss * BYTES_PER_RSS_UNIT / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=COMPANIES)
    parser.add_argument("--keep", type=Path, help="a folder for the fights' files")
    options = parser.parse_args()
    print("creatures squares | microseconds a turn: book veteran, MB | plan: seconds, MB, rollouts")
    with TemporaryDirectory() as folder:
        for creatures, side in SIZES:
            file = Path(options.keep or folder, f"{options.game}-{creatures}-{side}.json")
            file.write_text(json.dumps(fight(options.game, creatures, side)), encoding="utf-8")
            costs = []
            for policy, effort in (("book", 2_000_000), ("veteran", 400_000)):
                fights, sides = effort // creatures**2, ("--heroes", policy, "--foes", policy)
                played, _, memory = run("simulate", file, "--fights", fights, "--workers", 1, *sides)
                costs.append(1e6 * played["seconds"] / played["creature_turns"])
            plan, seconds, peak = run("plan", file)
            print(
                f"{creatures:9} {side * side:7,} | {costs[0]:6.1f} {costs[1]:6.1f} {memory:5.0f} | "
                f"{seconds:5.2f} {peak:5.0f} {plan['search']['rollouts']:7,}",
                flush=True,
            )


if __name__ == "__main__":
    main()
