"""Running Foemind as a user does, on the build under test."""

import json
import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

import encounters
from foemind.cli.main import app

SOURCE = Path(__file__).parent.parent.parent
UNDER_TEST = Path(encounters.__file__).parent.parent
FIGHTS = Path(__file__).parent / "fights"


def sample(name):
    return str(FIGHTS / f"{name}.yaml")


def variant(folder, name, *changes):
    """A sample fight with some (old, new) changes to its text."""
    text = Path(sample(name)).read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path = folder / f"{name}.yaml"
    path.write_text(text, encoding="utf-8")
    return str(path)


def command(*arguments, columns=200):
    return CliRunner().invoke(
        app, [str(word) for word in arguments], env={"COLUMNS": str(columns)}, catch_exceptions=False
    )


def answer(*arguments):
    result = command(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def environment(build=UNDER_TEST):
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(build), str(Path(__file__).parent)])}


def python(*arguments, build=UNDER_TEST, cwd=None):
    result = subprocess.run(
        [sys.executable, "-P", *map(str, arguments)], env=environment(build), cwd=cwd, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout
