"""Vagabond's stat blocks, as they are written in a file."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from encounters.files.fields import DiceText, Feet, Name, Strict, fold, offer, quote, word
from encounters.files.vagabond.gear import ARMOR, WEAPONS
from encounters.files.vagabond.phrases import read_effect, read_proviso
from encounters.vagabond.terms import ATTACK_KINDS, DAMAGE_TYPES, KNACKS, SAVES, SIZES, STATUSES, TRIGGERS, flags
from encounters.vagabond.traits import RECIPIENTS

SKILLS = {
    "melee": "might", "brawl": "might", "finesse": "dexterity", "sneak": "dexterity", "ranged": "awareness",
    "detect": "awareness", "mysticism": "awareness", "survival": "awareness", "arcana": "reason", "craft": "reason",
    "medicine": "reason", "influence": "presence", "leadership": "presence", "performance": "presence",
}  # fmt: skip
MAX_COMBO = 24


def _listed(value: Any) -> Any:
    """One item, or several with commas or `or` between, stand for a list."""
    return re.split(r",|\bor\b", value) if isinstance(value, str) else value


def _one_or_more(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _proviso(text: str) -> str:
    return read_proviso(text).text


def _recharge(value: Any) -> str:
    match = re.fullmatch(r"(?:recharge)?(?:c?d(4|6|8|10|12|20)|([1-9][0-9]?)/[a-z]+)", fold(value))
    if match is None:
        raise ValueError(f"{quote(value)} is not a Recharge. Write a Countdown like Cd4, or uses like 3/Day")
    return f"Cd{match[1]}" if match[1] else f"{match[2]}/Day"


def _range(value: Any) -> Any:
    return {"close": 5, "touch": 5, "near": 30, "far": None}.get(fold(value), value)


Listed = BeforeValidator(_listed)
Saves = Annotated[list[Annotated[str, word(*SAVES)]], Listed]
DamageTypes = Annotated[list[Annotated[str, word(*DAMAGE_TYPES)]], Listed]
Statuses = Annotated[list[Annotated[str, word(*STATUSES)]], Listed]
Provisos = Annotated[list[Annotated[str, AfterValidator(_proviso)]], BeforeValidator(_one_or_more)]
Reminder = Annotated[str, Field(max_length=4000)]
Stat = Annotated[int, Field(ge=1, le=10)]
Hp = Annotated[int, Field(ge=1, le=100_000)]


class Rulings(Strict):
    diagonals: Annotated[str, word("even", "alternating")] = "even"


class TraitBlock(Strict):
    name: Name = ""
    when: Annotated[str, word(*TRIGGERS)] = "hit"
    provisos: Provisos = Field(default=[], alias="if")
    to: Annotated[str, word(*RECIPIENTS)] = "other"
    save: Saves = []
    do: Annotated[list[str], BeforeValidator(_one_or_more)]

    @model_validator(mode="after")
    def _effects_suit_the_trigger(self) -> Self:
        for text in self.do:
            read_effect(text, flags(TRIGGERS, [self.when]))
        return self


class ActionBlock(Strict):
    name: Name
    attack: Annotated[str, word(*ATTACK_KINDS)] = "melee"
    damage: DiceText = "0"
    type: DamageTypes = []
    range: Annotated[Feet | None, BeforeValidator(_range)] = None
    save: Saves = []
    half: bool = False
    recharge: Annotated[str, BeforeValidator(_recharge)] = ""
    cleave: bool = False
    combo: Annotated[list[Name], Field(max_length=MAX_COMBO)] = []
    needs: Provisos = []
    riders: list[TraitBlock] = []


class FoeBlock(Strict):
    hp: Hp
    armor: Annotated[int, Field(ge=0, le=100)] = 0
    speed: Feet = 30
    fly: Feet = 0
    swim: Feet = 0
    climb: Feet = 0
    size: Annotated[str, word(*SIZES)] = "medium"
    morale: Annotated[int, Field(ge=1, le=20)] | None = None
    zone: Annotated[str, word("frontline", "midline", "backline")] = "frontline"
    hd: Annotated[int, Field(ge=1, le=1000)] | None = None
    threat_level: Annotated[float, Field(ge=0, le=1000)] | None = None
    knacks: Annotated[list[Annotated[str, word(*KNACKS)]], Listed] = []
    immune: DamageTypes = []
    weak: DamageTypes = []
    status_immune: Statuses = []
    actions: Annotated[list[ActionBlock], Field(max_length=50)] = []
    traits: Annotated[list[TraitBlock], Field(max_length=50)] = []
    unmodelled: list[Reminder] = []

    @model_validator(mode="after")
    def _combos_name_attacks(self) -> Self:
        singles = [action.name for action in self.actions if not action.combo]
        for action in self.actions:
            for part in action.combo:
                if fold(part) not in map(fold, singles):
                    raise ValueError(f"{action.name} needs an action called {quote(part)}{offer(part, singles)}")
        return self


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


def block_model(keys: Mapping[str, Any]) -> type[BaseModel]:
    hero_keys = {"stats", "level", "trained", "weapons", "class", "ancestry"}
    return HeroBlock if hero_keys & {fold(key) for key in keys} else FoeBlock
