"""Whether a plan keeps its limit in an endgame: each creature of a bestiary on 1 HP, beside heroes on 4 and 3 HP.

Usage: python benchmarks/endgames.py FOLDER... [--seconds S] [--rollouts N]      (folders of Foundry's JSON files)
"""

import argparse
import json
import time
from pathlib import Path

from encounters.core.dice import SeededDice
from encounters.core.scenario import FOES
from encounters.files.importers.foundry.creature import read_actor
from encounters.files.load import parse_encounter
from planner.search.effort import Effort
from planner.search.mastermind import Mastermind

HEROES = [{"is": "Fighter 5", "hp": 4, "at": "gate"}, {"is": "Hunter 5", "hp": 3, "at": "gate"}]


def seconds_to_plan(block: dict[str, object], effort: Effort) -> float:
    groups = [
        {"side": "heroes", "members": HEROES},
        {"side": "foes", "members": [{"is": "Foe", "hp": 1, "at": "gate"}]},
    ]
    file = {"ruleset": "vagabond", "creatures": {"Foe": block}, "groups": groups}
    rules = parse_encounter(json.dumps(file), "endgame.json").build()
    state = rules.new_state()
    state.dice = SeededDice(1)
    rules.skip_to(state, FOES)
    started = time.perf_counter()
    Mastermind(rules, 1, effort).plan(state)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seconds", type=float, default=0.2)
    parser.add_argument("--rollouts", type=int, default=500)
    options = parser.parse_args()
    stored = [json.loads(path.read_bytes()) for folder in options.folders for path in sorted(folder.rglob("*.json"))]
    creatures = [read_actor(data) for data in stored if isinstance(data, dict) and data.get("type") == "npc"]
    if not creatures:
        parser.error("those folders hold no creatures")
    seconds_to_plan(creatures[0][1], Effort(rollouts=options.rollouts))  # Loads the solver.
    limits = {
        f"{options.seconds} s": Effort(options.seconds),
        f"{options.rollouts} rollouts": Effort(0, options.rollouts),
    }
    for limit, effort in limits.items():
        times = sorted((seconds_to_plan(block, effort), name) for name, block in creatures)
        slowest = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in times[:-4:-1])
        print(f"{len(times)} creatures at {limit}: median {times[len(times) // 2][0]:.2f} s; slowest {slowest}")


if __name__ == "__main__":
    main()
