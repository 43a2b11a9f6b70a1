"""The foes' win rate under each policy, against `veteran` heroes, on the same dice.

Usage: python benchmarks/strength.py FIGHT... [--fights N] [--rollouts N]
"""

import argparse

from planner.difficulty.simulation import simulate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fight", nargs="+")
    parser.add_argument("--fights", type=int, default=400)
    parser.add_argument("--rollouts", type=int, default=1000)
    parser.add_argument("--policies", nargs="+", default=["random", "book", "veteran", "mastermind"])
    arguments = parser.parse_args()
    for fight in arguments.fight:
        for policy in arguments.policies:
            result = simulate(fight, fights=arguments.fights, foes=policy, rollouts=arguments.rollouts, seed=1)
            low, high = result.intervals["foes_win"]
            print(
                f"{result.fight:24} {policy:10} {result.foes_win:6.1%} ({low:.1%} to {high:.1%})"
                f"  draws {result.draw:.1%}  {result.rounds:.1f} rounds"
            )


if __name__ == "__main__":
    main()
