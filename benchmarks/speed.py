"""Creature-turns a second on one core, for `book` and for `veteran` on both sides, once the caches are warm."""

import argparse
from time import process_time

from planner.difficulty.batches import DEFAULT_EFFORT, Match, MatchRunner, open_match


def turns_per_second(match: Match, seconds: float) -> float:
    runner, fights, size = MatchRunner(match), 0, 1
    for span in (seconds / 4, seconds):
        began, turns = process_time(), 0
        while process_time() - began < span:
            batch = runner.play(fights, size)
            fights, turns = fights + size, turns + batch.tally.creature_turns
            size *= 2 if batch.seconds < 0.02 else 1
    return turns / (process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fight", nargs="+")
    parser.add_argument("--seconds", type=float, default=2.0)
    options = parser.parse_args()
    for fight in options.fight:
        matches = (open_match(fight, policy, policy, 1, DEFAULT_EFFORT) for policy in ("book", "veteran"))
        book, veteran = (turns_per_second(match, options.seconds) for match in matches)
        print(f"book {book:10,.0f}  veteran {veteran:8,.0f}  {fight}")


if __name__ == "__main__":
    main()
