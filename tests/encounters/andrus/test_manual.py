"""The Andrus pages cover every setting, trait and environment."""

from manual import page

from encounters.andrus.terrain.scenery import ENVIRONMENTS
from encounters.andrus.traits import TRAITS
from encounters.files.andrus.keys import Settings


def test_the_pages_cover_every_setting_trait_and_environment():
    text = page("andrus.md") + page("ships.md")
    words = [*Settings.model_fields, *TRAITS, *ENVIRONMENTS]
    assert [word for word in words if f"`{word}`" not in text] == []
