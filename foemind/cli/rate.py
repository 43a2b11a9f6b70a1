"""`foemind rate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from foemind.cli.options import (
    INTERRUPTED,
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
    from planner.difficulty.results import Rating


def rate(
    fight: Fight,
    heroes: Annotated[str, typer.Option(metavar="P", help=f"The verdict's heroes: {POLICIES}")] = "veteran",
    foes: Annotated[str, typer.Option(metavar="P", help="The verdict's foes.")] = "veteran",
    report: Annotated[str | None, typer.Option(metavar="FILE", help="Write an HTML page with plots.")] = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write a row for each pairing.")] = None,
    within: Annotated[float, typer.Option(metavar="SHARE", help="How tight an interval is enough.")] = 0.01,
    seconds: Annotated[float | None, typer.Option(metavar="N", help="The most time to take. Default: 24.")] = None,
    fights: Annotated[int | None, typer.Option(metavar="N", help="Play each pairing this many times.")] = None,
    think: Think = None,
    rollouts: Rollouts = None,
    seed: Seed = None,
    workers: WorkerCount = None,
    as_json: AsJson = False,
) -> None:
    """Say how deadly a fight is, by playing it."""
    from foemind.cli.rating_text import show_details, show_verdict
    from foemind.cli.terminal import Bar
    from planner.difficulty import rating

    told: list[Rating] = []

    def first_verdict(early: "Rating") -> None:
        told.append(early)
        if not as_json:
            with bar.hidden():
                show_verdict(early)

    with refusing_bad_input():
        with Bar("Rating") as bar:
            result = rating.rate(
                fight,
                heroes=heroes,
                foes=foes,
                report=report,
                csv=csv,
                within=within,
                seconds=seconds,
                fights=fights,
                think=think,
                rollouts=rollouts,
                seed=seed,
                workers=workers,
                progress=bar.show,
                first_verdict=first_verdict,
            )
        note_if_interpreted()
        if as_json:
            print_json(result)
        else:
            if not told:
                show_verdict(result)
            show_details(result)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
