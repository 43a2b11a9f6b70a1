"""docs/vagabond.md lists every setting, Status, built-in creature and built-in encounter."""

import re

from manual import ROOT, page, section

from encounters.files.load import built_in_encounters, load_encounter
from encounters.files.vagabond.keys import Rulings
from encounters.vagabond.constants import STATUSES

PAGE = page("vagabond.md")


def cells(heading, column):
    text = PAGE.partition(heading)[2].partition("\n\n| Enc" if "Role" in heading else "\n## ")[0]
    rows = [line.split("|") for line in text.splitlines() if line.startswith("| ")]
    return {word.strip(" `") for row in rows for word in row[column].split(",")}


def test_the_page_covers_every_setting_and_status():
    assert cells("## Settings", 1) == {"Key", *Rulings.model_fields}
    assert {status.title() for status in STATUSES} <= set(re.findall(r"\w+", section("vagabond.md", "Statuses")))


def test_the_page_lists_the_whole_library():
    files = (ROOT / "encounters" / "library" / "creatures").glob("vagabond-*.yaml")
    names = {name for file in files for name in re.findall(r"^  (\w[\w ]*):", file.read_text(encoding="utf-8"), re.M)}
    assert cells("| Role | Foes |", 2) == names
    assert cells("| Encounter | Level |", 1) == {
        name for name in built_in_encounters() if load_encounter(name).name == "vagabond"
    }
