"""Write an Andrus fight for latency.py: 40 x 40 squares of broken hills, and 12 creatures, 4 of them in the air.

Usage: python benchmarks/aerial.py FILE [--seed N]
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

from encounters.core.board.grid import square_name

SIZE = 40
PATCHES = {"#": 10, ":": 12, "~": 4, "h": 8, "H": 4}
COMPANIES = {
    "heroes": (15, ["Highwatcher", "Calri Scout"], ["Tide Guard", "Marsh Wrestler", "Reach Warden", "Wavecaller"]),
    "foes": (24, ["Crag Lancer", "Eyrie Archer"], ["Corsair Captain", "Corsair", "Road Bandit", "Dusk Panther"]),
}
"""For each side: its column, its fliers and those on foot."""


def fight(seed: int) -> dict[str, Any]:
    draw = random.Random(seed)
    grid = [["."] * SIZE for _ in range(SIZE)]
    for symbol, patches in PATCHES.items():
        for _ in range(patches):
            left, top, width = draw.randrange(SIZE - 3), draw.randrange(SIZE - 3), draw.randint(1, 4)
            for row in grid[top : top + draw.randint(1, 4)]:
                row[left : left + width] = symbol * width
    groups = []
    for side, (column, fliers, walkers) in COMPANIES.items():
        for row in grid:
            row[column] = "."
        members = [
            {"is": name, "at": square_name(column, 14 + 2 * rank) + ("+20" if name in fliers else "")}
            for rank, name in enumerate(fliers + walkers)
        ]
        groups.append({"side": side, "members": members})
    ground = {"legend": {"h": {"height": 10}, "H": {"height": 25}}, "grid": ["".join(row) for row in grid]}
    return {"name": "Broken hills", "ruleset": "andrus", "map": ground, "groups": groups}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.file.write_text(json.dumps(fight(options.seed), indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
