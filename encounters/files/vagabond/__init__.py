"""Vagabond in an encounter file."""

from encounters.files.game import Game
from encounters.files.vagabond.blocks import Rulings, block_model
from encounters.files.vagabond.build import build_creature, build_rules
from encounters.files.vagabond.describe import describe
from encounters.vagabond.terms import STATUSES

GAME = Game("vagabond", STATUSES, Rulings, block_model, build_creature, build_rules, describe)
