"""The keys of a sweep file."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from encounters.files.fields import Name, Strict, quote, word
from encounters.files.schema import MAX_CREATURES, CreatureFile, Parts, SceneKeys, Whole
from planner.arguments import MAX_ROLLOUTS
from planner.players import POLICIES

MAX_LEVEL = 10
MAX_FIGHTS_A_CELL = 1_000_000

_RUN = re.compile(r"([0-9]{1,9})(?: ?(?:-|\u2013|\.\.|to) ?([0-9]{1,9}))?")


def _numbers(most: int) -> BeforeValidator:
    """`3`, `1-4`, `1, 2, 4-6` or a list of such, as rising numbers."""

    def read(value: Any) -> list[int]:
        found: set[int] = set()
        for entry in value if isinstance(value, list) else re.split("[,;]", str(value)):
            match = _RUN.fullmatch(" ".join(str(entry).lower().split()))
            low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
            if not 1 <= low <= high <= most:
                raise ValueError(f"{quote(entry)} is not a number from 1 to {most}, or a rising run like 1-4")
            found.update(range(low, high + 1))
        if not found:
            raise ValueError("the list is empty")
        return sorted(found)

    return BeforeValidator(read)


class Pairing(Strict):
    heroes: Annotated[str, word(*POLICIES)] = "veteran"
    foes: Annotated[str, word(*POLICIES)] = "veteran"

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return value
        sides = re.split(r"(?i)\s+(?:vs?\.?|versus|against)\s+", str(value).strip(), maxsplit=1)
        return {"heroes": sides[0], "foes": sides[-1]}

    def __str__(self) -> str:
        return f"{self.heroes} vs {self.foes}"


class PartyMember(Strict):
    creature: Name = Field(alias="is")
    count: Annotated[Whole, Field(ge=1, le=MAX_CREATURES)] = 1

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"is": value}


class SweepFile(CreatureFile):
    imports: Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value])] = Field(
        alias="import", default_factory=list
    )
    rules: Any = None
    scene: SceneKeys = Field(default_factory=SceneKeys)
    foes: Parts | None = None
    counts: Annotated[list[int], _numbers(MAX_CREATURES - 1)] = Field(default_factory=lambda: [1])
    parties: Any = None
    levels: Annotated[list[int], _numbers(MAX_LEVEL)] | None = None
    maps: Any = None
    policies: Parts = Field(default_factory=lambda: ["veteran"])
    fights: Annotated[Whole, Field(ge=1, le=MAX_FIGHTS_A_CELL)] = 400
    rollouts: Annotated[Whole, Field(ge=1, le=MAX_ROLLOUTS)] = 200
    seed: Whole = 1

    @model_validator(mode="before")
    @classmethod
    def _is_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            raise ValueError('a sweep file is a set of keys, such as "ruleset", "foes" and "parties"')
        return value
