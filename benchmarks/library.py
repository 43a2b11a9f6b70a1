"""How long importing takes, and whether a fight starts slower as the library grows.

python benchmarks/library.py FOLDER... [--copies N]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

FIGHT = """ruleset: vagabond
groups:
  - {side: heroes, members: [Fighter 1]}
  - {side: foes, members: [Wolf]}
"""


def seconds(home: Path, *arguments: object) -> float:
    """A whole command, in a new process."""
    command = [sys.executable, "-P", "-c", "from foemind.cli.main import main; main()", *map(str, arguments), "--json"]
    start = perf_counter()
    subprocess.run(command, env=os.environ | {"FOEMIND_HOME": str(home)}, check=True, capture_output=True)
    return perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="Foundry creatures, one of them called Wolf")
    parser.add_argument("--copies", type=int, default=15, help="renamed copies of each, for the large library")
    given = parser.parse_args()
    records = (json.loads(file.read_bytes()) for folder in given.folders for file in folder.rglob("*.json"))
    actors = [record for record in records if record.get("type") == "npc"]
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        (root / "copies").mkdir()
        (root / "fight.yaml").write_text(FIGHT)
        for number, actor in enumerate(actors * given.copies):
            copy = actor | {"name": f"{actor['name']} no. {number}", "_id": str(number)}
            (root / "copies" / f"{number}.json").write_text(json.dumps(copy))
        sizes = {0: [], len(actors): given.folders, len(actors) * (given.copies + 1): [*given.folders, root / "copies"]}
        imports = {size: seconds(root / str(size), "import", *paths) for size, paths in sizes.items() if paths}
        starts = [{size: seconds(root / str(size), "check", root / "fight.yaml") for size in sizes} for _ in range(5)]
        for size in sizes:
            print(
                f"{size:>6,} creatures: import {imports.get(size, 0):.2f} s, "
                f"list {seconds(root / str(size), 'list'):.2f} s, "
                f"a fight loads in {min(start[size] for start in starts):.2f} s (best of 5)"
            )


if __name__ == "__main__":
    main()
