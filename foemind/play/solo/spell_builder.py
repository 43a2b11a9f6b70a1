"""The spell builder: any legal Cast becomes one of a Hero's actions, and is saved with the fight."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from encounters.core.creature import Unit
from encounters.core.state import State
from encounters.files.fields import normalize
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
from encounters.files.vagabond.heroes.build import caster_for
from encounters.files.vagabond.heroes.career import Career
from encounters.files.vagabond.heroes.keys import HeroBlock
from encounters.vagabond.state import Being
from foemind.play.choices import Words, called, casts_spells
from foemind.play.commands import Command
from foemind.play.session import Change, Refused
from planner.text.orders import name_of


class Parts(BaseModel):
    """A Cast. `enlarged` and `widened` count steps."""

    model_config = ConfigDict(extra="forbid")

    spell: Words
    delivery: Words = "Remote"
    dice: int = 0
    effect: bool = False
    enlarged: int = 0
    widened: int = 0
    levels: int = 0
    power: int = 0


class Known(BaseModel):
    name: str
    parts: list[str]
    """Which of dice, effect, levels and power it can take."""


class Grimoire(BaseModel):
    spells: list[Known]
    deliveries: dict[str, str]
    """What one step of enlarging adds to each, if anything."""
    mana: int
    cap: int


class Quote(BaseModel):
    name: str
    mana: int
    refusal: str


class Magic:
    """One Hero's Spells."""

    def __init__(self, setup: dict[str, Any], state: State, name: str) -> None:
        unit = called(state, name)
        if not isinstance(unit, Being) or not casts_spells(unit):
            raise Refused(f"{name_of(state, unit)} knows no Spells.")
        self.hero, self._name = unit, name_of(state, unit)
        self.career = Career(HeroBlock.model_validate(_block(setup, unit)))
        self.caster = caster_for(self.career, unit.sheet.mana, unit.sheet.mana_cap)
        self.spells = {use.name: use for spell in _spells(self.career) for use in uses_of(spell)}

    def grimoire(self) -> Grimoire:
        return Grimoire(
            spells=[Known(name=name, parts=parts) for name, spell in self.spells.items() if (parts := _parts(spell))],
            deliveries={
                name: (f"{way.step} ft" if way.area else "cube" if name == "Cube" else "Target") * bool(way.step)
                for name, way in DELIVERIES.items()
            },
            mana=self.hero.mana,
            cap=self.caster.cap,
        )

    def quote(self, cast: Cast) -> Quote:
        if cast.spell not in self.spells:
            return Quote(name="", mana=0, refusal=f"{self._name} knows only {', '.join(self.spells)}")
        cause = refusal(cast, self.caster)
        if cause:
            return Quote(name="", mana=0, refusal=cause)
        mana = mana_cost(cast, self.caster)
        if mana > self.hero.mana:
            cause = f"it costs {mana} Mana, and {self._name} has {self.hero.mana} left"
        return Quote(name=cast_name(cast, self.caster), mana=mana, refusal=cause)

    def named(self, text: str) -> str:
        """The action's name for a Cast as it was typed, if it can be Cast now."""
        try:
            quote = self.quote(read_cast(text))
        except ValueError as error:
            raise Refused(f"{error}.") from None
        if quote.refusal:
            raise Refused(f"That cannot be Cast: {quote.refusal}.")
        return quote.name


def _block(setup: dict[str, Any], unit: Unit) -> dict[str, Any]:
    blocks = setup.get("creatures", {})
    return next((block for name, block in blocks.items() if normalize(name) == normalize(unit.creature.name)), {})


def _spells(career: Career) -> list[Spell]:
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


class Prepare(Command):
    """Add a Cast, such as "Burn (Cone, 2d6)", to a Hero's actions. It spends nothing."""

    type: Literal["solo-prepare"] = "solo-prepare"
    unit: Words
    cast: Words

    def apply(self, change: Change) -> None:
        magic = Magic(change.setup, change.state, self.unit)
        name = magic.named(self.cast)

        def learn(setup: dict[str, Any]) -> None:
            _block(setup, magic.hero)["spells"] = [*magic.career.spells, name]

        if all(action.name != name for action in magic.hero.creature.options):
            change.rebuild(learn)


COMMANDS = [Prepare]
