"""A commented encounter file to start from."""

import os
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from encounters.files.errors import InputError, Problem
from encounters.files.games import GAMES
from encounters.files.json_schema import schema_text
from planner.arguments import find_word

SCHEMA_FILE = "encounter.schema.json"


@dataclass(frozen=True)
class Started:
    file: str
    ruleset: str
    schema: str


def new(file: str | os.PathLike[str] = "my-fight.yaml", *, ruleset: str = "vagabond") -> Started:
    """Write the file, and beside it the schema that editors check it by. No file is ever replaced."""
    path, ruleset = Path(file), find_word(ruleset, GAMES, "no ruleset is")
    if path.suffix.lower() == ".json":
        raise InputError([Problem(str(path), None, "JSON cannot hold comments. Give it a name that ends in .yaml")])
    starter = (resources.files("encounters.library") / "starters" / f"{ruleset}.yaml").read_text(encoding="utf-8")
    schema = path.parent / SCHEMA_FILE
    try:
        _create(path, f"# yaml-language-server: $schema={SCHEMA_FILE}\n{starter}")
        with suppress(FileExistsError):
            _create(schema, schema_text())
    except FileExistsError:
        raise InputError([Problem(str(path), None, "this is already there. Choose another name")]) from None
    except OSError as error:
        raise InputError([Problem(str(path), None, f"cannot be written: {error.strerror}")]) from None
    return Started(str(path), ruleset, str(schema))


def _create(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
