"""The keys for conditions, traditions and powers: on an action, on a stat block and under `rules:`."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from encounters.andrus.character import ARMORS
from encounters.andrus.conditions import CONDITIONS
from encounters.andrus.gifts import ACCORDS, CATEGORIES, DAMAGE_TYPES, SAVES, TRADITIONS, Tradition
from encounters.files.fields import Feet, Name, Strict, fold, offer, quote, word

TRADITION_NAMES = {
    fold(name): tradition
    for tradition, short in zip(
        TRADITIONS, ("fire", "earth", "water", "air", "arcanism", "scar", "draconic"), strict=True
    )
    for name in (tradition.name, short)
}

Threshold = Annotated[int, Field(ge=1, le=10)]
DamageType = Annotated[str, word(*DAMAGE_TYPES)]


def _read_tradition(value: Any) -> str:
    tradition: Tradition | None = TRADITION_NAMES.get(fold(value))
    if tradition is None:
        raise ValueError(f"{quote(value)} is no tradition{offer(value, [one.name for one in TRADITIONS])}")
    return tradition.name


class PowerKeys(Strict):
    type: DamageType | None = None
    inflicts: Annotated[str, word(*CONDITIONS[:12])] | None = None
    save: Annotated[str, word(*SAVES)] | None = None
    save_threshold: Threshold | None = None
    accord: Annotated[str, word(*ACCORDS)] | None = None
    power: Annotated[str, word("attack", "bane", "boon", "reaction", "resistance", "ward")] = "attack"
    area: Annotated[Feet, Field(le=60)] = 0
    """The radius of a burst."""
    threshold: Threshold | None = None
    dice: int = Field(1, ge=1, le=5)
    """A boon's."""
    against: Annotated[str, word(*dict.fromkeys(DAMAGE_TYPES + CATEGORIES))] | None = None
    formation: bool = False
    bash: bool = False
    two_handed: bool = False

    @model_validator(mode="after")
    def _check_power(self) -> Self:
        kind = getattr(self, "attack", "cast")
        is_scoped = self.power != "attack" or self.area > 0
        faults = (
            (kind != "cast" and (is_scoped or self.formation), "only a power (attack: cast) has an area or an effect"),
            (self.power == "bane" and not self.inflicts, "a bane needs the condition that it inflicts"),
            (self.power not in ("attack", "bane") and self.inflicts, "a defence inflicts no condition"),
            (self.power == "ward" and self.against not in CATEGORIES, "a Ward is against force, form or resonance"),
            (
                self.power == "resistance" and self.against not in DAMAGE_TYPES,
                f"a Resistance is against one damage type: {', '.join(DAMAGE_TYPES)}",
            ),
            (self.against and self.power not in ("ward", "resistance"), "only a Ward or a Resistance has `against`"),
            (self.power == "reaction" and (self.area or self.formation), "a Reaction cuts one hit on one creature"),
            (self.formation and not is_scoped, "a Formation Working rolls against a scope Threshold: give it an area"),
            (self.threshold and not is_scoped, "this rolls against Defense. For its save, write save_threshold"),
            (self.accord and self.inflicts != "accorded", "an accord needs `inflicts: accorded`"),
            (self.save and not self.inflicts and not self.area, "a save needs an area or a condition to inflict"),
            (self.bash and kind != "melee", "a Shield Bash is a melee attack"),
        )
        for is_wrong, message in faults:
            if is_wrong:
                raise ValueError(message)
        return self


class GiftKeys(Strict):
    tradition: Annotated[str, BeforeValidator(_read_tradition)] | None = None
    effects_used: int = Field(0, ge=0, le=100)
    natural_armor: Annotated[str, word(*ARMORS)] | None = None
    resists: list[DamageType] = Field([], max_length=len(DAMAGE_TYPES))


class AccordKeys(Strict):
    who: Name
    forbids: Annotated[str, word(*ACCORDS)] = "harm"
    warden: Name | None = None
    rounds: int | None = Field(None, ge=1, le=100)


class CustomKeys(Strict):
    criticals: bool = False
    degraded_states: bool = True
    moderate_backlash: Threshold = 3
    severe_backlash: Threshold = 5
    backlash_dice: int = Field(1, ge=1, le=10)
    suspended_turns: int = Field(1, ge=0, le=100)
    formation_range: Annotated[Feet, Field(ge=5, le=120)] = 30
    lineage_armor: Annotated[str, word(*ARMORS)] = "light"
    accords: list[AccordKeys] = Field([], max_length=200)
