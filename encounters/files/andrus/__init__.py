"""Andrus in an encounter file."""

from encounters.andrus.state import CONDITIONS
from encounters.files.andrus.build import build_creature, build_rules, describe
from encounters.files.andrus.game import budget, temperament
from encounters.files.andrus.keys import Settings, StatBlock
from encounters.files.game import Game


def _other_reading(settings: Settings) -> tuple[str, Settings]:
    adds = not settings.damage_adds_attribute
    rule = "weapon damage adds the Attribute" if adds else "weapon damage is the successes alone"
    return rule, settings.model_copy(update={"damage_adds_attribute": adds})


GAME = Game(
    "andrus",
    CONDITIONS,
    Settings,
    lambda keys: StatBlock,
    build_creature,
    build_rules,
    describe,
    budget=budget,
    blocks=(StatBlock,),
    hp_key="health",
    other_reading=_other_reading,
    temperament=temperament,
)
