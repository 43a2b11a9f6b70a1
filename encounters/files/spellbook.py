"""What the spell builder asks of a game in which a caster makes up each Cast from parts."""

from typing import Any, Protocol

from pydantic import BaseModel


class KnownSpell(BaseModel):
    name: str
    parts: list[str]
    """Which of dice, effect, levels and power it can take."""


class SpellList(BaseModel):
    spells: list[KnownSpell]
    deliveries: dict[str, str]
    """What one step of enlarging adds to each, if anything."""
    mana: int
    cap: int


class CastPrice(BaseModel):
    name: str
    mana: int
    refusal: str


class Spellbook(Protocol):
    """One caster's Spells, with the Mana that it has now."""

    def spell_list(self) -> SpellList: ...

    def price(self, parts: dict[str, Any]) -> CastPrice: ...

    def action_name(self, text: str) -> str:
        """For a Cast as it was typed. Raises ValueError unless it can be Cast now."""

    def keys_to_learn(self, name: str) -> dict[str, Any]:
        """The keys of the stat block that change when the Cast becomes one of the caster's actions."""
