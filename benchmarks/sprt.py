"""A sequential test of one contender against another, on a suite's fights and the same dice.

Usage: python benchmarks/sprt.py GAME mastermind:300 mastermind:300:solver=0 --suite interplay [--gain 3]

It plays every fight once more until it can tell a gain of `--gain` points from one of `--null`, and is wrong one time
in 20. The exit status is 0 for a pass, 1 for a fail, and 3 if `--dice` ran out first.
"""

import argparse

from arena import runner, suite
from arena.fights import GAMES
from arena.runner import MEASURES, in_points
from arena.sequential import SequentialTest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("challenger")
    parser.add_argument("champion")
    parser.add_argument("--measure", choices=[name for name in MEASURES if name != "rounds"], default="wins")
    parser.add_argument("--gain", type=float, default=3.0)
    parser.add_argument("--null", type=float, default=0.0)
    parser.add_argument("--dice", type=int, default=200, help="the most times that each fight is played")
    suite.add_arguments(parser)
    runner.add_arguments(parser)
    given = parser.parse_args()
    if given.gain <= given.null or given.dice < 1:
        parser.error("--gain must be above --null, and --dice at least 1")
    fights, pair = suite.chosen(parser, given, given.game), [given.challenger, given.champion]
    test = SequentialTest(given.null / 100, given.gain / 100)
    with runner.open_runner(given) as bouts:
        for dice in range(1, given.dice + 1):
            ours, theirs = bouts.results(fights, pair, range(dice))[..., MEASURES.index(given.measure)]
            gaps = ours - theirs
            test.add(gaps[:, -1])
            ratio = f"log ratio {test.log_ratio():+.2f} of ±{test.bound():.2f}"
            print(f"{test.count:6} pairs  {given.measure} {in_points(gaps)}  {ratio}", flush=True)
            if test.verdict() is not None:
                break
    word, status = {True: ("passes", 0), False: ("fails", 1), None: ("is undecided", 3)}[test.verdict()]
    print(f"{given.challenger} against {given.champion}, {given.gain:+g} points or {given.null:+g}: it {word}")
    return status


if __name__ == "__main__":
    raise SystemExit(main())
