"""docs/vagabond.md names only tests, creatures and encounters that exist."""

import re
from pathlib import Path

from manual import ROOT, defined_tests, page

from encounters.files.load import built_in_encounters, load_encounter
from encounters.files.vagabond.keys import Rulings
from encounters.vagabond.constants import STATUSES

HERE = Path(__file__).parent
PAGE = page("vagabond.md")


def cells(heading, column):
    section = PAGE.partition(heading)[2].partition("\n\n| Enc" if "Role" in heading else "\n## ")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("| ")]
    return {word.strip(" `") for row in rows for word in row[column].split(",")}


def test_each_test_that_the_page_names_exists():
    named = set(re.findall(r"`(test_\w+)`", PAGE))
    assert len(named) > 90
    assert named - defined_tests(HERE) == set()


def test_the_page_covers_every_setting_and_status():
    assert cells("## Settings", 1) == {"Key", *Rulings.model_fields}
    assert {status.title() for status in STATUSES} <= cells("## Statuses", 1)


def test_the_page_lists_the_whole_library():
    files = (ROOT / "encounters" / "library" / "creatures").glob("vagabond-*.yaml")
    names = {name for file in files for name in re.findall(r"^  (\w[\w ]*):", file.read_text(encoding="utf-8"), re.M)}
    assert cells("| Role | Foes |", 2) == names
    assert cells("| Encounter | Level |", 1) == {
        name for name in built_in_encounters() if load_encounter(name).name == "vagabond"
    }
