"""How long a saved fight takes to resume, and how long a step and a change of setup take to save.

Usage: python benchmarks/resume.py [FIGHT] [--steps N]      (with Foemind installed)
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from encounters.core.state import UNDECIDED
from encounters.files.load import open_fight
from foemind.play.session import Session
from planner.saved.lookup import journals
from policies.random import Random

RESUME = """
import sys, time
from pathlib import Path
started = time.perf_counter()
from foemind.play.session import Session
imported = time.perf_counter()
Session.open(Path(sys.argv[1]), sys.argv[2])
print(imported - started, time.perf_counter() - imported)
"""
RUNS = 3


def play_step(session: Session) -> float:
    """A fight that ends early starts again, as one more step."""
    started = time.perf_counter()
    with session.change(session.version, "Step") as change:
        first = change.state.next_ready()
        if change.state.result != UNDECIDED:
            change.state.load(change.rules.new_state())
            change.rules.begin(change.state)
        elif first is None:
            change.rules.advance(change.state)
        else:
            change.rules.apply(change.state, Random(change.rules, session.version).next_order(change.state, first))
    return time.perf_counter() - started


def add_a_foe(session: Session) -> float:
    started = time.perf_counter()
    kind = session.setup["groups"][-1]["members"][0]["is"]
    with session.change(session.version, "Add") as change:
        change.rebuild(lambda setup: setup["groups"][-1]["members"].append({"is": kind}))
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fight", nargs="?", default="goblin-warren")
    parser.add_argument("--steps", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        session = Session.create(Path(folder), open_fight(options.fight), "solo", 1)
        adds = [add_a_foe(session) for _ in range(RUNS)]
        steps = [play_step(session) for _ in range(max(options.steps, 1))]
        command = [sys.executable, "-P", "-c", RESUME, folder, session.id]
        runs = [[float(word) for word in subprocess.check_output(command).split()] for _ in range(RUNS)]
        print(f"{session.version} entries, {journals(Path(folder))[0].stat().st_size // 1024} kB")
        session.close()
    imports, opening = (median(column) for column in zip(*runs, strict=True))
    print(f"Resume in a new process: {opening:.2f} s, after {imports:.2f} s of imports")
    print(f"Play and save a step: {1000 * median(steps):.0f} ms. Add a creature: {1000 * median(adds):.0f} ms")


if __name__ == "__main__":
    main()
