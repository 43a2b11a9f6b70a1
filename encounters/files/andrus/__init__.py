"""Andrus in an encounter file."""

from encounters.andrus.conditions import CONDITIONS
from encounters.files.andrus.block import Settings, StatBlock
from encounters.files.andrus.budget import budget
from encounters.files.andrus.build import build_creature, build_rules, describe
from encounters.files.game import Game

GAME = Game(
    "andrus", CONDITIONS, Settings, lambda keys: StatBlock, build_creature, build_rules, describe, budget=budget
)
