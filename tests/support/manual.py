"""Reading the pages of docs/."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def section(name, heading):
    """The text under a second-level heading."""
    return page(name).split(f"\n## {heading}\n")[1].partition("\n## ")[0]
