"""How often a rating's 95% interval holds the true value, early stopping included.

With no FIGHT it is worked out exactly, for every true share from 1% to 99%. With one, the fight is rated many times,
and the truth is taken from far more fights on other dice.
"""

import argparse
from functools import partial

import numpy as np
from scipy.stats import binom

from planner.difficulty.batches import DEFAULT_EFFORT, FightPool, open_match
from planner.difficulty.intervals import share_interval
from planner.difficulty.rating import LOOK_EVERY, WITHIN, is_tight, rate


def exact_coverage(truth: float) -> float:
    going, fights, covered = np.ones(1), 0, 0.0
    step = binom.pmf(np.arange(LOOK_EVERY + 1), LOOK_EVERY, truth)
    while going.sum() > 1e-9:
        going, fights = np.convolve(going, step), fights + LOOK_EVERY
        for wins in map(int, np.flatnonzero(going > 1e-15)):
            if is_tight(wins, fights, WITHIN):
                low, high = share_interval(wins, fights)
                covered += going[wins] * (low <= truth <= high)
                going[wins] = 0
    return covered


def _intervals(fight: str, policy: str, seed: int) -> tuple[tuple[float, float], ...]:
    def stop(rating: object) -> None:
        raise KeyboardInterrupt

    row = rate(fight, heroes=policy, foes=policy, seed=seed, workers=1, first_verdict=stop).results[0]
    return row.interval, row.death_interval


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fight", nargs="?")
    parser.add_argument("--policy", default="book")
    parser.add_argument("--ratings", type=int, default=1000)
    parser.add_argument("--truth", type=int, default=2_000_000, help="how many fights settle the true value")
    options = parser.parse_args()
    if options.fight is None:
        found = {share: exact_coverage(share / 200) for share in range(2, 199)}
        for share in min(found, key=found.__getitem__), max(found, key=found.__getitem__):
            print(f"{found[share]:.1%} where the truth is {share / 200:.1%}")
        print(f"{np.mean(list(found.values())):.1%} in the mean")
        return
    with FightPool() as workers:
        total = workers.tally(
            open_match(options.fight, options.policy, options.policy, 0, DEFAULT_EFFORT), options.truth
        )
        rated = list(workers.map(partial(_intervals, options.fight, options.policy), range(1, options.ratings + 1)))
    for index, (name, count) in enumerate((("heroes win", total.heroes_win), ("someone dies", total.someone_dies))):
        truth = count / total.fights
        held = sum(one[index][0] <= truth <= one[index][1] for one in rated)
        print(f"{name}: truth {truth:.2%}, held by {held} of {len(rated)} intervals")


if __name__ == "__main__":
    main()
