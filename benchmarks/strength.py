"""How the foes do under each contender, on a suite's fights and the same dice.

Usage: python benchmarks/strength.py GAME book veteran mastermind:1000 [--suite typical] [--published FOLDER...]

A row has the foes' wins, with a 95% interval, and the party's HP that they took and the rounds, each also as a ratio
to the first row's. Under it are its paired gains over the rows above, in points.
"""

import argparse

import numpy as np
from arena import runner, suite
from arena.fights import GAMES
from arena.runner import HP, ROUNDS, SCORE, WINS, Figures, in_points

from planner.difficulty.intervals import share_interval


def show(title: str, names: list[str], results: Figures) -> None:
    rows = results.reshape(len(names), -1, results.shape[-1])
    print(f"{title}: {results.shape[1]} fights, {rows.shape[1]} games a row")
    for place, (name, row) in enumerate(zip(names, rows, strict=True)):
        low, high = share_interval(int(row[:, WINS].sum()), len(row))
        means, firsts = row.mean(axis=0), rows[0].mean(axis=0)
        ratios = means / np.where(firsts > 0, firsts, np.nan)
        print(
            f"  {name:30} wins {means[WINS]:6.1%} ({low:.1%} to {high:.1%})"
            f"  HP taken {means[HP]:5.1%} ({ratios[HP]:.2f} x)"
            f"  {means[ROUNDS]:4.1f} rounds ({ratios[ROUNDS]:.2f} x)"
        )
        for other, above in zip(names[:place], rows, strict=False):
            wins, hp, score = (in_points(row[:, measure] - above[:, measure]) for measure in (WINS, HP, SCORE))
            print(f"    over {other}: wins {wins}, HP {hp}, score {score}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("foes", nargs="+")
    parser.add_argument("--dice", type=int, default=20, help="how many times each fight is played")
    suite.add_arguments(parser)
    runner.add_arguments(parser)
    given = parser.parse_args()
    fights = suite.chosen(parser, given, given.game)
    with runner.open_runner(given) as bouts:
        results = bouts.results(fights, given.foes, range(given.dice))
    show(f"{given.suite}, {given.game}, {given.half} half, {given.heroes} heroes", given.foes, results)
    kinds = dict.fromkeys(fight.kind for fight in fights)
    for kind in kinds if len(kinds) > 1 else ():
        show(kind, given.foes, results[:, [fight.kind == kind for fight in fights]])


if __name__ == "__main__":
    main()
