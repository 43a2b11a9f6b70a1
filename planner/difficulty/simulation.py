"""Playing one encounter many times."""

import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from encounters.core.dice import fold_seed
from encounters.core.scenario import HEROES
from encounters.files.budget import Budget
from encounters.files.load import read_encounter
from planner.arguments import counted, effort_of, find_policy, seed_or_fresh
from planner.difficulty import tally
from planner.difficulty.batches import Arena, Match, batches
from planner.difficulty.intervals import Interval, mean_interval, share_interval
from planner.objectives import objective_notes
from planner.search.effort import Effort
from planner.table.finding import saved_position

COMPILED = not tally.__file__.endswith(".py")
DEFAULT_EFFORT = Effort(rollouts=200)
MAX_FIGHTS = 1_000_000_000
MAX_WORKERS = 256


@dataclass(frozen=True)
class Simulation:
    fight: str
    heroes: str
    foes: str
    seed: int
    fights: int
    heroes_win: float
    foes_win: float
    draw: float
    rounds: float
    hero_deaths: float
    intervals: dict[str, Interval]
    """At 95%, for each of the five figures above, by its name."""
    creature_turns: int
    seconds: float
    """Time spent fighting, without reading files or starting workers."""
    compiled: bool
    unmodelled: dict[str, tuple[str, ...]]
    """By creature, and for "The scene", the rules that these figures leave out."""
    budget: Budget | None
    objectives: tuple[str, ...] = ()
    """How a side could win or lose, besides being the last one standing."""


def simulate(
    fight: str | os.PathLike[str],
    *,
    fights: int = 1000,
    heroes: str = "veteran",
    foes: str = "veteran",
    think: float | None = None,
    rollouts: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play a fight many times, on every core unless `workers` says otherwise.

    `progress` is called now and then with the number of fights done. A `seed` repeats whatever `workers` is.
    """
    counted("fights", fights, MAX_FIGHTS)
    if workers is not None:
        counted("workers", workers, MAX_WORKERS)
    heroes, foes, seed = find_policy(heroes), find_policy(foes), seed_or_fresh(seed)
    effort = effort_of(think, rollouts, DEFAULT_EFFORT)
    position = saved_position(os.fspath(fight))
    if position is None:
        encounter, state = read_encounter(os.fspath(fight)), None
    else:
        from planner.table.saved import read_setup

        encounter, state = read_setup(position["setup"])[0], position["state"]
    arena = Arena(Match(encounter, heroes, foes, fold_seed(seed), effort, state))

    total = tally.Tally()
    busy: dict[int, float] = defaultdict(float)
    with closing(batches(arena, fights, workers)) as played:
        for batch in played:
            total = tally.Tally(*map(sum, zip(total, batch.tally, strict=True)))
            busy[batch.process] += batch.seconds
            if progress is not None:
                progress(total.fights)
    # This process plays before the workers do, and they play side by side.
    seconds = busy.pop(os.getpid()) + max(busy.values(), default=0.0)

    scenario = arena.rules.scenario
    party = sum(scenario.groups[member.group].side == HEROES for member in scenario.members)
    draws = fights - total.heroes_win - total.foes_win
    unplayed = [(member.creature.name, member.creature.unmodelled) for member in scenario.members]
    unplayed.append(("The scene", arena.rules.unmodelled))
    return Simulation(
        fight=scenario.name,
        heroes=heroes,
        foes=foes,
        seed=seed,
        fights=fights,
        heroes_win=total.heroes_win / fights,
        foes_win=total.foes_win / fights,
        draw=draws / fights,
        rounds=total.rounds / fights,
        hero_deaths=total.hero_deaths / fights,
        intervals={
            "heroes_win": share_interval(total.heroes_win, fights),
            "foes_win": share_interval(total.foes_win, fights),
            "draw": share_interval(draws, fights),
            "rounds": mean_interval(total.rounds, total.rounds_squared, fights, arena.rules.round_limit),
            "hero_deaths": mean_interval(total.hero_deaths, total.hero_deaths_squared, fights, party),
        },
        creature_turns=total.creature_turns,
        seconds=seconds,
        compiled=COMPILED,
        unmodelled={name: tuple(rules) for name, rules in unplayed if rules},
        budget=encounter.game.budget(scenario),
        objectives=tuple(objective_notes(arena.start or arena.rules.new_state())),
    )
