"""What every command shares: its common options, its JSON, and how it refuses bad input."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any

import typer

BAD_INPUT = 2
INTERRUPTED = 130

POLICIES = "random, book, veteran or mastermind."
Fight = Annotated[str, typer.Argument(metavar="FIGHT", help="An encounter file, a built-in one, or a saved fight.")]
UnitName = Annotated[str, typer.Argument(metavar="UNIT", help="A member's id or name.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON object in place of the text.")]
Think = Annotated[float | None, typer.Option(metavar="SECONDS", help="How long the mastermind thinks about a turn.")]
Rollouts = Annotated[int | None, typer.Option(metavar="N", help="The mastermind's effort, in rollouts a turn.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Repeat an earlier result. Default: a fresh seed.")]
WorkerCount = Annotated[int | None, typer.Option(metavar="N", help="Processes to use. Default: one a core.")]


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    from encounters.files.errors import InputError

    try:
        yield
    except InputError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None


def print_json(result: Any) -> None:
    print(json.dumps(asdict(result)))
