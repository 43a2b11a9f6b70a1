"""How long a GM waits for a plan: the planning alone, and the whole `foemind plan` command with its peak memory.

Usage: python benchmarks/latency.py FIGHT [--runs N]      (with Foemind installed)
"""

import argparse
import json
import subprocess
import sys
import time
from statistics import median

import psutil
from memory import watch_memory

FOEMIND = (sys.executable, "-P", "-m", "foemind")


def run(*arguments: str) -> tuple[bytes, float]:
    started = time.perf_counter()
    finished = subprocess.run([*FOEMIND, *arguments], stdout=subprocess.PIPE, check=False)
    if finished.returncode:
        sys.exit(finished.returncode)
    return finished.stdout, time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fight")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    seeds = [str(seed) for seed in range(options.runs)]
    plans = [json.loads(run("plan", options.fight, "--seed", seed, "--json")[0]) for seed in seeds]
    planning = [plan["search"]["seconds"] for plan in plans]
    whole = [run("plan", options.fight, "--seed", seed)[1] for seed in seeds]
    memory: list[int] = []
    with psutil.Popen([*FOEMIND, "plan", options.fight], stdout=subprocess.DEVNULL) as watched:
        watch_memory(watched, memory)

    print(f"{plans[0]['fight']}: {len(plans[0]['orders'])} orders, {options.runs} runs")
    print(f"planning       median {median(planning):.2f} s, worst {max(planning):.2f} s")
    print(f"whole command  median {median(whole):.2f} s, worst {max(whole):.2f} s")
    print(f"peak memory    {max(memory) / 1e6:.0f} MB, with its workers")
    print(f"rollouts       median {median(plan['search']['rollouts'] for plan in plans):,.0f}")


if __name__ == "__main__":
    main()
