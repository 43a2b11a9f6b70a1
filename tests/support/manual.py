"""Checking a page of docs/ against the tests."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def defined_tests(folder=ROOT / "tests"):
    sources = (path.read_text(encoding="utf-8") for path in folder.rglob("test_*.py"))
    return {name for source in sources for name in re.findall(r"^def (test_\w+)", source, re.M)}
