"""The Spells in our library. Only the entries that a fight asks for are parsed."""

import re
from functools import cache
from importlib import resources
from typing import Annotated, Any

from pydantic import BeforeValidator, Field
from ruamel.yaml import YAML

from encounters.files.excerpts import excerpts_of
from encounters.files.fields import Strict, fold, likely, one_or_more, quote

SPELLS = (
    "Adhere", "Amplify", "Animate", "Apoplex", "Aqua", "Babble", "Beast", "Bless", "Blink", "Burn", "Charm", "Color",
    "Confuse", "Control", "Cure", "Disintegrate", "Dispel", "Enchant", "Enflesh", "Erupt", "Exalt", "Fade", "Fear",
    "Fog", "Forge", "Freeze", "Frostburn", "Gas", "Goop", "Guide", "Gust", "Hold", "Hymn", "Junk", "Kinesis", "Knock",
    "Leech", "Levitate", "Life", "Light", "Mend", "Mirage", "Moon", "Morph", "Mute", "Polymorph", "Portal", "Raise",
    "Rust", "Shade", "Shrink", "Sleep", "Speak", "Sprout", "Tempo", "Terraform", "Truth", "Ward", "Zap",
)  # fmt: skip

Several = Annotated[list[Any], BeforeValidator(one_or_more)]


class Spell(Strict):
    """One use of a Spell. docs/spells.md explains the keys."""

    name: str
    type: str = ""
    at: str = "foes"
    heals: bool = False
    check: bool = False
    worth: float = 0.0
    base_mana: int = 0
    limit: tuple[int, int] | None = None
    amount: tuple[int, int] | None = None
    step: int = 1
    most: int = 100
    recharge: str = ""
    alone: str = ""
    needs: Several = []
    provisos: Several = Field(default=[], alias="if")
    do: Several = []
    primal: Several = []
    crit: Several = []
    crit_for: str = ""
    crit_adds: Several = []
    with_damage: Several = []
    with_both: Several = []
    actions: Several = []
    traits: Several = []
    summons: Several = []
    unmodelled: str = ""


@cache
def _entries() -> dict[str, str]:
    text = (resources.files("encounters.library") / "vagabond" / "spells.yaml").read_text(encoding="utf-8")
    return {entry.partition(":")[0]: entry for entry in re.split(r"\n(?=[A-Z])", text)[1:]}


@cache
def _parsed(name: str) -> dict[str, Any]:
    return dict(YAML(typ="safe", pure=True).load(_entries()[name])[name])


def find_spell(name: str) -> Spell:
    """Raises ValueError if there is none."""
    copies, key = excerpts_of("spells"), fold(name.rstrip("+- "))
    known = next((one for one in [*copies, *_entries()] if fold(one) == key), name)
    if known not in copies:
        copies[known] = None
        copies.update({use: _parsed(use) for use in _entries() if use == known or use.startswith(f"{known} ")})
    keys = copies[known]
    if keys is None:
        raise ValueError(f"no Spell is called {quote(name)}{likely(name, SPELLS)}")
    return Spell.model_validate({"name": known, **keys})


def uses_of(spell: Spell) -> list[Spell]:
    """A Spell with several uses has an entry for each, such as Tempo and Tempo Slow."""
    copied = [name for name, keys in excerpts_of("spells").items() if keys is not None]
    return [spell, *(find_spell(name) for name in copied or _entries() if name.startswith(f"{spell.name} "))]
