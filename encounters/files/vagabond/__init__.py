"""Vagabond in an encounter file."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from encounters.files.fields import fold
from encounters.files.game import Game
from encounters.files.vagabond.describe import describe
from encounters.files.vagabond.game import budget, build_creature, build_rules, temperament
from encounters.files.vagabond.heroes.build import starting_hp
from encounters.files.vagabond.heroes.features import ready_made
from encounters.files.vagabond.heroes.keys import HeroBlock
from encounters.files.vagabond.keys import FoeBlock, Rulings
from encounters.vagabond.constants import STATUSES


def block_model(keys: Mapping[str, Any]) -> type[BaseModel]:
    hero_keys = {"stats", "level", "trained", "weapons", "class", "ancestry"}
    return HeroBlock if hero_keys & {fold(key) for key in keys} else FoeBlock


GAME = Game(
    "vagabond",
    STATUSES,
    Rulings,
    block_model,
    build_creature,
    build_rules,
    describe,
    ready_made,
    budget,
    blocks=(FoeBlock, HeroBlock),
    starting_hp=starting_hp,
    temperament=temperament,
)
