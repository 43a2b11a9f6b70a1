"""`foemind new` and `foemind schema`."""

from typing import Annotated

import typer

from planner.cli.options import AsJson, print_json, refusing_bad_input


def new(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="The file to write.")] = "my-fight.yaml",
    ruleset: Annotated[str, typer.Option(metavar="GAME", help="vagabond or andrus.")] = "vagabond",
    as_json: AsJson = False,
) -> None:
    """Write a commented encounter file to start from."""
    from planner import starting
    from planner.cli.terminal import plain, show

    with refusing_bad_input():
        result = starting.new(file, ruleset=ruleset)
    if as_json:
        print_json(result)
    else:
        show(plain(f"Wrote {result.file}. Editors check it by {result.schema}."))


def schema(as_json: AsJson = False) -> None:
    """Print the encounter file's JSON Schema, for editors."""
    from encounters.files.json_schema import schema_text

    print(schema_text(), end="")
