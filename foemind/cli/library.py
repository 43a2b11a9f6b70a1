"""`foemind import`, `list`, `export`, `remove`, `new` and `schema`."""

from typing import Annotated

import typer

from foemind.cli.options import AsJson, print_json, refusing_bad_input

# `foemind import`, `list`, `export` and `remove`.

Game = Annotated[str | None, typer.Option("--game", "--ruleset", metavar="GAME", help="vagabond or andrus.")]


def import_files(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders or zip archives; - is standard input.")
    ],
    as_json: AsJson = False,
) -> None:
    """Put creatures, heroes, stat blocks and maps in your library."""
    from foemind import library
    from foemind.cli.library_text import show_imported

    with refusing_bad_input():
        result = library.import_files(*paths)
    (print_json if as_json else show_imported)(result)


def list_library(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="Parts of the name.")] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="The same as giving words.")] = "",
    kind: Annotated[str | None, typer.Option("--type", metavar="TYPE", help="Such as undead or hero.")] = None,
    threat_level: Annotated[
        str | None, typer.Option("--tl", "--threat-level", metavar="TL", help="2 (from 2 up to 3), 2.5, 1-3 or 4+.")
    ] = None,
    game: Game = None,
    built_in: Annotated[bool, typer.Option("--all", help="Include the built-in creatures.")] = False,
    as_json: AsJson = False,
) -> None:
    """Search your library."""
    from foemind import library
    from foemind.cli.library_text import show_library

    name = " ".join([name, *(words or ())]).strip()
    with refusing_bad_input():
        result = library.list_library(name, kind=kind, threat_level=threat_level, game=game, built_in=built_in)
    if as_json:
        print_json(result)
    else:
        show_library(result, is_filtered=bool(name or kind or threat_level or game))


def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A creature of your library, or a built-in one.")],
    out: Annotated[str | None, typer.Option(metavar="FILE", help="A new file. Default: standard output.")] = None,
    game: Game = None,
    as_json: AsJson = False,
) -> None:
    """Write a creature out as YAML, to edit and import again."""
    from foemind import library
    from foemind.cli.terminal import plain, show

    with refusing_bad_input():
        result = library.export_creature(name, out, game=game)
    if as_json:
        print_json(result)
    elif out is None:
        typer.echo(result.yaml.encode(), nl=False)
    else:
        show(plain(f"Wrote {result.name} to {out}. Edit it, then give it to foemind import."))


def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="As foemind list shows them.")],
    game: Game = None,
    as_json: AsJson = False,
) -> None:
    """Take imported creatures and maps out of your library."""
    from foemind import library
    from foemind.cli.terminal import plain, show

    with refusing_bad_input():
        result = library.remove_imports(*names, game=game)
    if as_json:
        print_json(result)
    else:
        show(*(plain(f"Removed {name}.") for name in result.removed))


# `foemind new` and `foemind schema`.


def new(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="The file to write.")] = "my-fight.yaml",
    ruleset: Annotated[str, typer.Option(metavar="GAME", help="vagabond or andrus.")] = "vagabond",
    as_json: AsJson = False,
) -> None:
    """Write a commented encounter file to start from."""
    from foemind import checking
    from foemind.cli.terminal import plain, show

    with refusing_bad_input():
        result = checking.new(file, ruleset=ruleset)
    if as_json:
        print_json(result)
    else:
        show(plain(f"Wrote {result.file}. Editors check it by {result.schema}."))


def schema(as_json: AsJson = False) -> None:
    """Print the encounter file's JSON Schema, for editors."""
    from encounters.files.json_schema import schema_text

    print(schema_text(), end="")
