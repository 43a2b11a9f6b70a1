"""Balance the suites afresh, as is needed when the rules, `book` or the heroes' policy change.

Usage: python benchmarks/rebalance.py [--suite even ...] [--published FOLDER... --cache FILE]

A fight that is still in balance is left as it is, and one that could not be balanced before is passed over.
"""

import argparse
from itertools import islice, product

from arena import suite
from arena.fights import GAMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--suite", nargs="+", choices=suite.SUITES, default=suite.SUITES)
    parser.add_argument("--afresh", action="store_true", help="forget the last settings, as when a generator changes")
    suite.add_published_arguments(parser)
    given = parser.parse_args()
    if given.published and not given.cache:
        parser.error("--published needs --cache, since nothing of those creatures is kept in the project")
    bestiary = suite.bestiary_from(parser, given)
    for name, game in product(given.suite, GAMES):
        for series in suite.series_of(name, game, bestiary):
            path = given.cache if series.is_published else suite.OURS
            last = {} if given.afresh else suite.read_settings(path).get(series.name, {})
            known: suite.Settings = {number: None for number, setting in last.items() if setting is None}
            for half in suite.HALVES:
                list(islice(series.balanced(half, known, last), suite.FIGHTS_A_HALF))
            suite.save_settings(path, series, known)
            changed = sum(setting != last.get(number) for number, setting in known.items())
            print(f"{series.name}: {changed} changed", flush=True)


if __name__ == "__main__":
    main()
