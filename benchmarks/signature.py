"""A hash of every decision and roll in the built-in fights, on fixed seeds.

A speed-up leaves it as it was, and the compiled and interpreted builds give the same one.
"""

import argparse
import hashlib

from encounters.files.load import built_in_encounters
from planner.difficulty.batches import MatchRunner, open_match
from planner.search.effort import Effort

PAIRINGS = (("book", "veteran"), ("veteran", "book"), ("veteran", "random"))


def digest(fight: str, heroes: str, foes: str, fights: int) -> str:
    runner = MatchRunner(open_match(fight, heroes, foes, 1, Effort(rollouts=40)))
    return hashlib.sha256(repr([runner.replay(number)[1] for number in range(fights)]).encode()).hexdigest()[:12]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fight", nargs="*", help="default: all the built-in ones")
    parser.add_argument(
        "--fights", type=int, default=20, help="for each pairing; the mastermind has one in 20, and at least one"
    )
    options = parser.parse_args()
    whole = hashlib.sha256()
    for fight in options.fight or built_in_encounters():
        digests = [digest(fight, *pairing, options.fights) for pairing in PAIRINGS]
        digests.append(digest(fight, "veteran", "mastermind", max(options.fights // 20, 1)))
        print(*digests, fight)
        whole.update("".join(digests).encode())
    print(f"signature {whole.hexdigest()[:12]}")


if __name__ == "__main__":
    main()
