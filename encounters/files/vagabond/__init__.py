"""Vagabond in an encounter file."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from encounters.files.fields import fold
from encounters.files.game import Game
from encounters.files.vagabond.blocks import FoeBlock, Rulings
from encounters.files.vagabond.budget import budget
from encounters.files.vagabond.build import build_creature, build_rules
from encounters.files.vagabond.describe import describe
from encounters.files.vagabond.hero_blocks import HeroBlock
from encounters.files.vagabond.heroes import starting_hp
from encounters.files.vagabond.talents import ready_made
from encounters.files.vagabond.temperament import temperament
from encounters.vagabond.terms import STATUSES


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
