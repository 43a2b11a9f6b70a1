"""The spell builder: any legal Cast becomes one of a Hero's actions, and is saved with the fight."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from encounters.core.creature import Unit
from encounters.core.state import State
from encounters.files.fields import normalize
from encounters.files.game import game_named
from encounters.files.spellbook import Spellbook
from foemind.play.choices import Words, called
from foemind.play.session import Command, FightChange, Refused
from planner.text.orders import name_of


class CastParts(BaseModel):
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


def spellbook_of(setup: dict[str, Any], state: State, name: str) -> Spellbook:
    unit, game = called(state, name), game_named(setup["ruleset"])
    if game.spellbook is None or not game.casts_spells(unit.creature):
        raise Refused(f"{name_of(state, unit)} knows no Spells.")
    return game.spellbook(unit, name_of(state, unit), _block(setup, unit))


def cast_named(setup: dict[str, Any], state: State, caster: str, text: str) -> str:
    """The action's name for a Cast as it was typed, if it can be Cast now."""
    spellbook = spellbook_of(setup, state, caster)
    try:
        return spellbook.action_name(text)
    except ValueError as error:
        raise Refused(f"{error}.") from None


def _block(setup: dict[str, Any], unit: Unit) -> dict[str, Any]:
    blocks = setup.get("creatures", {})
    return next((block for name, block in blocks.items() if normalize(name) == normalize(unit.creature.name)), {})


class Prepare(Command):
    """Add a Cast, such as "Burn (Cone, 2d6)", to a Hero's actions. It spends nothing."""

    type: Literal["solo-prepare"] = "solo-prepare"
    unit: Words
    cast: Words

    def apply(self, change: FightChange) -> None:
        hero = called(change.state, self.unit)
        name = cast_named(change.setup, change.state, self.unit, self.cast)
        if all(action.name != name for action in hero.creature.options):
            keys = spellbook_of(change.setup, change.state, self.unit).keys_to_learn(name)
            change.rebuild(lambda setup: _block(setup, hero).update(keys))


COMMANDS = [Prepare]
