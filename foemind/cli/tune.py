"""`foemind tune`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from foemind.cli.options import (
    POLICIES,
    AsJson,
    Fight,
    Rollouts,
    Seed,
    Think,
    WorkerCount,
    note_if_interpreted,
    print_json,
    refusing_bad_input,
)

if TYPE_CHECKING:
    from planner.difficulty.tuning.api import Figures, Tuning


def tune(
    fight: Fight,
    heroes_win: Annotated[str | None, typer.Option(metavar="SHARE", help="The target: 0.8 or 80%.")] = None,
    death_risk: Annotated[str | None, typer.Option(metavar="SHARE", help="Or the risk that a hero dies.")] = None,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="The new file. Default: only show options.")] = None,
    lock: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A member, creature or group to leave alone. Repeatable.")
    ] = None,
    around: Annotated[str | None, typer.Option(metavar="NAME", help="Build the fight around this monster.")] = None,
    option: Annotated[int, typer.Option(metavar="N", help="Which option to write.")] = 1,
    within: Annotated[str | None, typer.Option(metavar="SHARE", help="How near is enough. Default: up to 2%.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file that --out names.")] = False,
    heroes: Annotated[str, typer.Option(metavar="P", help=f"Who plays the heroes: {POLICIES}")] = "veteran",
    foes: Annotated[str, typer.Option(metavar="P", help="Who plays the foes.")] = "veteran",
    fights: Annotated[int | None, typer.Option(metavar="N", help="Fights that confirm an option.")] = None,
    workers: WorkerCount = None,
    think: Think = None,
    rollouts: Rollouts = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Change the foes as little as it takes to reach a win chance or a risk of death."""
    from planner.difficulty.tuning import api

    with refusing_bad_input(), _telling_the_best_so_far(), _progress() as progress:
        result = api.tune(
            fight,
            out=out,
            force=force,
            heroes_win=heroes_win,
            death_risk=death_risk,
            within=within,
            lock=lock or (),
            around=around,
            option=option,
            heroes=heroes,
            foes=foes,
            fights=fights,
            think=think,
            rollouts=rollouts,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    note_if_interpreted()
    (print_json if as_json else _show)(result)


@contextmanager
def _telling_the_best_so_far() -> Iterator[None]:
    from foemind.cli.terminal import plain
    from planner.difficulty.tuning.api import TuningStopped

    try:
        yield
    except TuningStopped as stopped:
        print(plain(str(stopped)).plain, file=sys.stderr)
        raise


def _show(result: "Tuning") -> None:
    from foemind.cli.terminal import columns, plain, show
    from planner.text.english import count_of, percent

    def row(label: str, figures: "Figures", words: str) -> tuple[str, ...]:
        shares = ((figures.heroes_win, figures.interval), (figures.death_risk, figures.death_interval))
        cells = (f"{percent(share, 0)} ({low * 100:.0f}-{high * 100:.0f})" for share, (low, high) in shares)
        notes = [words, figures.cause and f"Unknown: {figures.cause}"]
        return (label, *cells, percent(figures.draw, 0), f"{figures.rounds:.1f}", " ".join(filter(None, notes)))

    aim = f"{'heroes win' if result.measure == 'heroes_win' else 'a hero dies in'} {result.target * 100:g}%"
    rows: list[tuple[str, ...]] = [("", "Heroes win", "A hero dies", "Draw", "Rounds", "")]
    rows += [row("Before", result.before, "")] if result.before else []
    for number, one in enumerate(result.options, 1):
        words = ". ".join(one.changes or ["No change"]) + ("." if one.reached else ". Misses the target.")
        rows.append(row(f"Option {number}", one, words))
    notes = []
    if not any(one.reached for one in result.options):
        nearest = percent(getattr(result, result.measure))
        why = "The nearest has figures that cannot be trusted" if result.cause else f"The nearest is {nearest}"
        notes.append(plain(f"The target cannot be reached with the foes that may change. {why}.", "yellow"))
    if result.out is not None:
        notes.append(plain(f"Wrote option {result.option} to {result.out}."))
    if result.out is None or len(result.options) > 1:
        again = "To write one, add --out FILE" if result.out is None else "For another, name a new file and add"
        notes.append(plain(f"{again} --seed {result.seed} --option N."))
    notes += [
        plain(f"Not played: {name}: {rule}", "yellow") for name, rules in result.unmodelled.items() for rule in rules
    ]
    show(
        plain(f"{result.fight}: aiming for {aim}, {result.heroes} heroes against {result.foes} foes", "bold"),
        columns((map(plain, one) for one in rows), "lllrrl"),
        *notes,
        plain(
            f"Each option was confirmed on {count_of(result.fights, 'fresh fight')}, with 95% intervals. "
            f"Seed {result.seed}.",
            "dim",
        ),
    )


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    with Progress(
        "Tuning", BarColumn(), "{task.completed:,} fights", console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
