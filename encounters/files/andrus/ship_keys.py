"""The `ships` key of an encounter file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from encounters.andrus.ships.engagement import AIMS, CLASSES, RANGES
from encounters.core.scenario import SIDES
from encounters.files.fields import Name, Strict, normalize, word

MAX_HULL = 50
MAX_PLATFORMS = 12

_CLASS_NAMES = {
    normalize(name): key for key, kind in CLASSES.items() for name in (kind.name, key.partition("-")[2])
}  # fmt: skip


def _class_name(value: Any) -> Any:
    """The book's full name, or the last word of ours."""
    return _CLASS_NAMES.get(normalize(value), value)


class CrewKeys(Strict):
    creature: Name = Field("Deckhand", alias="is")
    count: int | None = Field(None, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _from_one_value(cls, value: Any) -> Any:
        return {"count": value} if isinstance(value, int) else {"is": value} if isinstance(value, str) else value


class ShipKeys(Strict):
    kind: Annotated[str, word(*CLASSES), BeforeValidator(_class_name)] = Field(alias="class")
    name: Name | None = None
    aim: Annotated[str, word(*AIMS)] = "take"
    hull: int | None = Field(None, ge=1, le=MAX_HULL)
    bolt_casters: int | None = Field(None, ge=0, le=MAX_PLATFORMS)
    catapults: int = Field(0, ge=0, le=MAX_PLATFORMS)
    ballistae: int = Field(0, ge=0, le=MAX_PLATFORMS)
    helm: Name | None = None
    crew: CrewKeys = Field(default_factory=lambda: CrewKeys.model_validate({}))

    @model_validator(mode="before")
    @classmethod
    def _from_class(cls, value: Any) -> Any:
        return {"class": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_crew(self) -> "ShipKeys":
        kind = CLASSES[self.kind]
        if (self.crew.count or 0) > kind.most_crew:
            raise ValueError(f"a {kind.name} has a crew of at most {kind.most_crew}, not {self.crew.count}")
        return self


class ShipsKeys(Strict):
    heroes: ShipKeys
    foes: ShipKeys
    range: Annotated[str, word(*RANGES)] = "far"
    windward: Annotated[str, word(*SIDES)] | None = None

    @property
    def by_side(self) -> tuple[ShipKeys, ShipKeys]:
        return self.heroes, self.foes
