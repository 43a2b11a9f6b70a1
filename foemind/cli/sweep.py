"""`foemind sweep`."""

from typing import Annotated

import typer

from foemind.cli.options import INTERRUPTED, AsJson, WorkerCount, note_if_interpreted, print_json, refusing_bad_input


def sweep(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help="A sweep file. See docs/balancing.md.")],
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    report: Annotated[str | None, typer.Option(metavar="FILE", help="Write an HTML page with the heat map.")] = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write a row for each cell.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Play again what an earlier run played.")] = False,
    workers: WorkerCount = None,
    as_json: AsJson = False,
) -> None:
    """Play a grid of creatures, counts, parties, Levels, maps and policies. Run it again to resume."""
    from foemind.cli.sweep_text import show_sweep
    from foemind.cli.terminal import Bar
    from planner.difficulty.sweeps import running

    with refusing_bad_input(), Bar("Sweeping") as bar:
        result = running.sweep(
            spec, scheduler=scheduler, workers=workers, report=report, csv=csv, fresh=fresh, progress=bar.show
        )
    if scheduler is None:
        note_if_interpreted()
    (print_json if as_json else show_sweep)(result)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
