"""The remembered party of each game, with what it carries from fight to fight."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from encounters.core.creature import Creature
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import HEROES, NOBODY
from encounters.core.state import State
from encounters.core.unit import Unit
from encounters.files.errors import refusal
from encounters.files.fields import Name, fold
from encounters.files.games import GAMES
from encounters.files.user_files import write_whole

MAX_HEROES = 20

_LOCK = threading.Lock()
_STORES = {
    "vagabond": {"mana": ("mana", 200), "luck": ("luck", 200), "fatigue": ("fatigue", 4), "studied": ("studied", 20)},
    "andrus": {"effects_used": ("effects", 100)},
}
"""By stat block key: the field of a unit that holds it, and the most that a block may start with."""


class Hero(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    calling: Name
    """A Vagabond class, or the name of a creature in the library."""
    level: Annotated[int, Field(ge=1, le=10)] = 1
    block: dict[str, Any] | None = None
    """Its own stat block, where it came from an encounter file."""
    hp: int | None = None
    """None when unhurt."""
    stores: dict[str, int] = {}
    """Stat block keys, such as `mana`, that a fight has changed."""

    @property
    def id(self) -> str:
        return "-".join(self.name.casefold().split())


class Escapee(BaseModel):
    creature: str
    block: dict[str, Any] | None = None
    hp: int


class Party(BaseModel):
    format: Literal[1] = 1
    heroes: list[Hero] = []
    escapees: list[Escapee] = []


def load_party(home: Path, ruleset: str) -> Party:
    """Raises InputError if the file is damaged or of a later format, so that it is never written over."""
    path = _path(home, ruleset)
    try:
        return Party.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return Party()
    except ValidationError as error:
        is_later = any(one["loc"] == ("format",) for one in error.errors())
        cause = "it was saved by a later Foemind" if is_later else "it is damaged. Mend it, or move it away"
    except OSError as error:
        cause = str(error.strerror)
    raise refusal(f"the party cannot be read: {cause}", path)


@contextmanager
def changing_party(home: Path, ruleset: str) -> Iterator[Party]:
    """Saves on a clean exit. Raises InputError."""
    with _LOCK:
        party = load_party(home, ruleset)
        yield party
        path = _path(home, ruleset)
        try:
            write_whole(path, party.model_dump_json(indent=2))
        except OSError as error:
            raise refusal(f"the party was not saved: {error.strerror}", path) from None


def carry(home: Path, setup: Mapping[str, Any], rules: Ruleset, state: State, escapees: Iterable[Unit]) -> list[str]:
    """Stores how a fight left the heroes, and which foes got away. Gives the names of the heroes who were stored.

    Heroes are matched to the party by name. With no party yet, the fight's heroes become it.
    """
    ruleset = setup["ruleset"]
    blocks = setup.get("creatures") or {}
    members = rules.scenario.members
    stored = []
    with changing_party(home, ruleset) as party:
        is_new = not party.heroes
        for unit in state.units:
            member = members[unit.index]
            if unit.side != HEROES or member.summoner != NOBODY:
                continue
            hero = next((one for one in party.heroes if fold(one.name) == fold(member.name)), None)
            if hero is None and is_new and len(party.heroes) < MAX_HEROES:
                hero = _recruit(member.name, unit, blocks.get(unit.creature.name), ruleset)
                party.heroes.append(hero)
            if hero is not None:
                hero.hp = None if unit.hp >= unit.creature.hp else max(unit.hp, 0)
                hero.stores = _spent(unit, ruleset, hero.stores)
                stored.append(hero.name)
        party.escapees = [
            Escapee(
                creature=unit.creature.name, block=blocks.get(unit.creature.name), hp=min(unit.hp, unit.creature.hp)
            )
            for unit in escapees
            if unit.hp > 0
        ]
    return stored


def rest(home: Path, ruleset: str) -> Party:
    with changing_party(home, ruleset) as party:
        for hero in party.heroes:
            hero.hp, hero.stores = None, {}
        party.escapees = []
    return party


def as_it_stands(name: str, keys: dict[str, Any], creature: Creature, ruleset: str) -> Hero:
    """A Hero of the library, whose wounds and spent stores the party carries, so that a rest clears them."""
    block = _rested(keys, creature, ruleset)
    hp, level = keys.get("current_hp", creature.hp), keys.get("level") or 1
    stores = {key: keys[key] for key in _STORES[ruleset] if key in keys and key not in block}
    calling = keys.get("class") or creature.name
    return Hero(
        name=name, calling=calling, level=level, block=block, hp=hp if hp < creature.hp else None, stores=stores
    )


def _rested(block: dict[str, Any], creature: Creature, ruleset: str) -> dict[str, Any]:
    """With no casting class, the Mana that a block gives is the Hero's whole pool."""
    spent = {*_STORES[ruleset], "current_hp"} - (set() if getattr(creature, "mana_spent", 0) else {"mana"})
    return {key: value for key, value in block.items() if key not in spent}


def _recruit(name: str, unit: Unit, block: dict[str, Any] | None, ruleset: str) -> Hero:
    keys = _rested(block or {}, unit.creature, ruleset)
    calling, level = keys.get("class") or unit.creature.name, keys.get("level") or 1
    is_plain = not keys or ("class" in keys and keys.keys() <= {"class", "level"})
    return Hero(name=name, calling=calling, level=level, block=None if is_plain else keys)


def _spent(unit: Unit, ruleset: str, before: dict[str, int]) -> dict[str, int]:
    """Only a Vagabond Hero's block has these keys, and its Mana and Luck start full."""
    if not getattr(unit.creature, "rolls_dice", True):
        return {}
    stores = {}
    for key, (field, most) in _STORES[ruleset].items():
        now, fresh = getattr(unit, field), getattr(unit.creature, key) if key in ("mana", "luck") else 0
        # With no casting class, the Mana that a Hero starts with is its whole pool, so a spent one can look full.
        if (now < fresh if key in ("mana", "luck") else now > 0) or (key == "mana" and now == before.get(key)):
            stores[key] = min(now, most)
    return stores


def _path(home: Path, ruleset: str) -> Path:
    if ruleset not in GAMES:
        raise refusal(f"the game is one of {', '.join(GAMES)}")
    return home / f"party-{ruleset}.json"
