"""The table's server: the wait for the foes' turn, the wait for an edit during a search, and memory with the workers.

Usage: python benchmarks/table.py [FIGHT] [--runs N]      (with Foemind and its dev extra installed)
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

import httpx
import psutil
from memory import watch_memory

SETTLING_SECONDS = 5
"""A GM takes longer than this to reach the first plan, and the worker warms up meanwhile."""


class Client:
    def __init__(self, url: str, id: str) -> None:
        self.http = httpx.Client(base_url=url, timeout=120, trust_env=False)
        self.path = f"/api/fights/{id}"
        self.view = self.http.get(self.path).json()

    def post(self, route: str, **body: Any) -> float:
        """The seconds until the page has the new View."""
        started = time.perf_counter()
        answer = self.http.post(f"{self.path}/{route}", json={"version": self.view["version"], **body})
        if not answer.is_success:
            sys.exit(f"{route}: {answer.text}")
        self.view = answer.json() if isinstance(answer.json(), dict) else self.http.get(self.path).json()
        return time.perf_counter() - started

    def encounter(self) -> dict[str, str]:
        return {"encounter": self.http.get(f"{self.path}/encounter").text}

    def edits(self) -> list[dict[str, Any]]:
        unit = next(unit for unit in self.view["units"] if not unit["out"])
        return [
            {"type": "hurt", "unit": unit["id"], "amount": 1},
            {"type": "condition", "unit": unit["id"], "name": "prone", "on": "prone" not in unit["conditions"]},
            {"type": "add", "creature": unit["creature"], "side": unit["side"]},
        ]


def measure(client: Client, runs: int) -> dict[str, list[float]]:
    waits: dict[str, list[float]] = defaultdict(list)
    for _ in range(runs):
        waits["foes' turn (target 1000 ms)"].append(client.post("gm/plan", command={"type": "foes_turn"}))
        client.post("undo")
    asked = {**client.encounter(), "think": 3}
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(client.http.post, "/api/plan", json=asked)
        while not search.done():
            for edit in client.edits():
                waits[f"{edit['type']}, during a search (target 100 ms)"].append(client.post("commands", command=edit))
                client.post("undo")
        search.result().raise_for_status()
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fight", nargs="?", default="toll-bridge")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    command = [sys.executable, "-P", "-m", "foemind", "table", options.fight, "--no-browser", "--port", "0"]
    memory: list[int] = []
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, env={**os.environ, "FOEMIND_HOME": home}, stdout=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            link = re.search(r"(http://\S+)/#/fight/(\S+)", server.stdout.readline() if server.stdout else "")
            if link is None:
                sys.exit(server.wait())
            threading.Thread(target=watch_memory, args=(psutil.Process(server.pid), memory), daemon=True).start()
            time.sleep(SETTLING_SECONDS)
            client = Client(link[1], link[2])
            plans = [client.http.post("/api/plan", json=client.encounter()).json() for _ in range(options.runs)]
            rollouts = [plan["search"]["rollouts"] for plan in plans]
            waits = measure(client, options.runs)
        finally:
            server.terminate()

    print(f"{client.view['name']}: {len(client.view['units'])} creatures")
    for what, seconds in waits.items():
        print(
            f"{what:44} median {1000 * median(seconds):4.0f} ms, worst {1000 * max(seconds):4.0f} ms, of {len(seconds)}"
        )
    print(f"{'server and workers (target 400 MB)':44} peak {max(memory) / 1e6:.0f} MB")
    print(f"{'rollouts of a default /api/plan':44} median {median(rollouts):,.0f}")


if __name__ == "__main__":
    main()
