"""A Hero's Spells, for the spell builder."""

from typing import Any, cast

from encounters.core.creature import Creature, Unit
from encounters.files.spellbook import CastPrice, KnownSpell, SpellList
from encounters.files.vagabond.casts import (
    DELIVERIES,
    Cast,
    Spell,
    cast_name,
    find_spell,
    mana_cost,
    read_cast,
    refusal,
    uses_of,
)
from encounters.files.vagabond.heroes.build import HeroBlock, caster_for
from encounters.files.vagabond.heroes.profile import HeroProfile
from encounters.vagabond.stat_blocks import CreatureSheet
from encounters.vagabond.state import Being


def casts_spells(creature: Creature) -> bool:
    sheet = cast(CreatureSheet, creature)
    return sheet.rolls_dice and sheet.mana_cap > 0


class HeroSpellbook:
    def __init__(self, unit: Unit, name: str, block: dict[str, Any]) -> None:
        self._hero, self._name = cast(Being, unit), name
        self._career = HeroProfile(HeroBlock.model_validate(block))
        self._caster = caster_for(self._career, self._hero.sheet.mana, self._hero.sheet.mana_cap)
        self._spells = {use.name: use for spell in _spells(self._career) for use in uses_of(spell)}

    def spell_list(self) -> SpellList:
        return SpellList(
            spells=[
                KnownSpell(name=name, parts=parts) for name, spell in self._spells.items() if (parts := _parts(spell))
            ],
            deliveries={
                name: (f"{way.step} ft" if way.area else "cube" if name == "Cube" else "Target") * bool(way.step)
                for name, way in DELIVERIES.items()
            },
            mana=self._hero.mana,
            cap=self._caster.cap,
        )

    def price(self, parts: dict[str, Any]) -> CastPrice:
        return self._price(Cast(**parts))

    def _price(self, wanted: Cast) -> CastPrice:
        if wanted.spell not in self._spells:
            return CastPrice(name="", mana=0, refusal=f"{self._name} knows only {', '.join(self._spells)}")
        cause = refusal(wanted, self._caster)
        if cause:
            return CastPrice(name="", mana=0, refusal=cause)
        mana = mana_cost(wanted, self._caster)
        if mana > self._hero.mana:
            cause = f"it costs {mana} Mana, and {self._name} has {self._hero.mana} left"
        return CastPrice(name=cast_name(wanted, self._caster), mana=mana, refusal=cause)

    def action_name(self, text: str) -> str:
        price = self._price(read_cast(text))
        if price.refusal:
            raise ValueError(f"That cannot be Cast: {price.refusal}")
        return price.name

    def keys_to_learn(self, name: str) -> dict[str, Any]:
        return {"spells": [*self._career.spells, name]}


def _spells(career: HeroProfile) -> list[Spell]:
    known = []
    for name in career.spells:
        try:
            known.append(find_spell(name.partition("(")[0]))
        except ValueError:  # The sheet already lists it as not played.
            continue
    return known


def _parts(spell: Spell) -> list[str]:
    takes = {"dice": spell.type or spell.heals, "effect": spell.do, "levels": spell.limit, "power": spell.amount}
    return [part for part, has in takes.items() if has]
