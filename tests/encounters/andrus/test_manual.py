"""The Andrus pages name only tests that exist, and cover every setting, trait and environment."""

import re

import pytest
from manual import ROOT, defined_tests, page

from encounters.andrus.traits import TRAITS
from encounters.core.scenario import ENVIRONMENTS
from encounters.files.andrus.keys import Settings

PAGES = [*sorted(path.name for path in (ROOT / "docs").glob("andrus*.md")), "ships.md"]


def named_tests(text):
    """The last column of each table that ends in Test, and names in brackets. The pages leave out `test_`."""
    named = re.findall(r"\(`(\w+_\w+_\w+_\w+)`\)", text)
    for table in re.findall(r"^\|.*\| Tests? \|\n((?:\|.*\n)+)", text, re.M):
        named += [name for row in table.splitlines() for name in re.findall(r"`(\w+)`", row.split("|")[-2])]
    return {"test_" + name.removeprefix("test_") for name in named}


@pytest.mark.parametrize("name", PAGES)
def test_each_test_that_a_page_names_exists(name):
    named = named_tests(page(name))
    assert named
    assert named - defined_tests() == set()


def test_the_pages_cover_every_setting_trait_and_environment():
    text = "".join(map(page, PAGES))
    words = [*Settings.model_fields, *TRAITS, *ENVIRONMENTS]
    assert [word for word in words if f"`{word}`" not in text] == []
