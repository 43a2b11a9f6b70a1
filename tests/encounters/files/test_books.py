"""The books of classes, perks, items and Spells."""

from importlib import resources

import pytest
from ruamel.yaml import YAML

from encounters.files.sections.library import BOOKS, read_book


@pytest.mark.parametrize("book", BOOKS)
def test_a_book_means_the_same_in_the_yaml_of_encounter_files(book):
    """The fast loader reads YAML 1.1, in which a bare `no` or `on` is not text."""
    text = (resources.files("encounters.library") / "vagabond" / f"{book}.yaml").read_text("utf-8")
    assert read_book(book) == {name: entry or {} for name, entry in YAML(typ="safe").load(text).items()}
