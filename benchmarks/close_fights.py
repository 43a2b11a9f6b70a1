"""The close fights of published creatures in which a contender is clearly worse than `book`.

Usage: python benchmarks/close_fights.py [veteran mastermind:300] --published FOLDER... --cache FILE --out FOLDER

Each fight is played `--dice` times. One in which the contender is behind is played five times as often again, on fresh
dice. It is clearly worse if it then wins 5 points less, by over 2.5 standard errors.
"""

import argparse
from pathlib import Path

from arena import runner, suite
from arena.runner import WINS, in_points, mean_and_error

_FRESH = 5
_LEAST_GAP = 0.05
_ERRORS = 2.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("foes", nargs="*", default=["veteran"])
    parser.add_argument("--dice", type=int, default=40)
    parser.add_argument("--out", type=Path, help="a folder for the files of those fights")
    suite.add_arguments(parser, "published", 100)
    runner.add_arguments(parser)
    given = parser.parse_args()
    fights = suite.chosen(parser, given)
    with runner.open_runner(given) as bouts:
        for foes in given.foes:
            book, own = bouts.results(fights, ["book", foes], range(given.dice))[..., WINS]
            suspects = [fight for fight, gap in zip(fights, (own - book).mean(axis=1), strict=True) if gap < 0]
            print(f"{foes}: {in_points(own - book)} points over book, and behind at first in {len(suspects)}")
            fresh = bouts.results(suspects, ["book", foes], range(given.dice, (1 + _FRESH) * given.dice))[..., WINS]
            worse = 0
            for fight, theirs, ours in zip(suspects, *fresh, strict=True):
                gap, error = mean_and_error(ours - theirs)
                if gap < -max(_LEAST_GAP, _ERRORS * error):
                    worse += 1
                    names = ", ".join(name for name, _ in fight.encounter().blocks if not name.startswith("hero"))
                    where = fight.write(given.out) if given.out else fight.name
                    print(f"  {where}: {ours.mean():.0%} against book's {theirs.mean():.0%} ({names})")
            print(f"{foes} is clearly worse than book in {worse} of {len(fights)} close fights")


if __name__ == "__main__":
    main()
