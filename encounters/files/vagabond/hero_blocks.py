"""A Hero's stat block, as it is written in a file."""

from typing import Annotated

from pydantic import Field

from encounters.files.fields import Name, Strict, word
from encounters.files.vagabond.blocks import Hp, Listed
from encounters.files.vagabond.gear import ARMOR, WEAPONS

SKILLS = {
    "melee": "might", "brawl": "might", "finesse": "dexterity", "sneak": "dexterity", "ranged": "awareness",
    "detect": "awareness", "mysticism": "awareness", "survival": "awareness", "arcana": "reason", "craft": "reason",
    "medicine": "reason", "influence": "presence", "leadership": "presence", "performance": "presence",
}  # fmt: skip

Stat = Annotated[int, Field(ge=1, le=10)]


class Stats(Strict):
    might: Stat
    dexterity: Stat
    awareness: Stat
    reason: Stat
    presence: Stat
    luck: Stat


class HeroBlock(Strict):
    stats: Stats
    level: Annotated[int, Field(ge=1, le=10)] = 1
    trained: Annotated[list[Annotated[str, word(*SKILLS)]], Listed] = []
    armor: Annotated[str, word(*ARMOR)] = "none"
    weapons: Annotated[list[Annotated[str, word(*WEAPONS)]], Listed, Field(max_length=12)] = []
    calling: Name | None = Field(default=None, alias="class")
    ancestry: Name | None = None
    perks: Annotated[list[Name], Listed] = []
    spells: Annotated[list[Name], Listed] = []
    hp: Hp | None = None
