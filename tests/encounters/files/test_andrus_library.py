"""Our own Andrus creatures and encounters."""

from importlib import resources
from pathlib import Path

import pytest

from encounters.files.importers.read import read_creatures
from encounters.files.load import load_encounter
from encounters.files.lookup import CreatureIndex

ENCOUNTERS = ("eyrie-road", "green-hush", "red-sail-boarding", "black-squall", "gate-scar", "sea-chase")
TIER_DICE = {"minion": (3, 4), "standard": (5, 7), "elite": (8, 10), "champion": (11, 13), None: (9, 9)}


def files():
    folder = resources.files("encounters.library") / "creatures"
    return sorted(str(file) for file in folder.iterdir() if file.name.startswith("andrus-"))


def test_every_rule_of_every_creature_is_played():
    creatures = [found.creature for found in read_creatures(files()).creatures]
    assert len({creature.name for creature in creatures}) == len(creatures) >= 26
    assert {creature.name: creature.unmodelled for creature in creatures if creature.unmodelled} == {}


def test_attribute_dice_suit_the_tier_and_a_hero_has_nine():
    shelf = CreatureIndex()
    for file in files():
        shelf.add_path(Path(file))
    for definition in shelf.definitions:
        block = definition.block()
        least, most = TIER_DICE[block.tier]
        assert least <= block.body + block.speed + block.wit <= most, definition.name


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_an_encounter_leaves_nothing_unplayed(name):
    assert not [member.id for member in load_encounter(name).scenario.members if member.creature.unmodelled]
