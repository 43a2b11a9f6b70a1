"""A commented encounter file to start from."""

import os
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from encounters.files.errors import refusal
from encounters.files.games import GAMES
from encounters.files.json_schema import schema_text
from planner.arguments import find_word
from planner.outputs import create, writing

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
        raise refusal("JSON cannot hold comments. Give it a name that ends in .yaml", path)
    starter = (resources.files("encounters.library") / "starters" / f"{ruleset}.yaml").read_text(encoding="utf-8")
    schema = path.parent / SCHEMA_FILE
    with writing(path):
        try:
            create(path, f"# yaml-language-server: $schema={SCHEMA_FILE}\n{starter}")
        except FileExistsError:
            raise refusal("this is already there. Choose another name", path) from None
        with suppress(FileExistsError):
            create(schema, schema_text())
    return Started(str(path), ruleset, str(schema))
