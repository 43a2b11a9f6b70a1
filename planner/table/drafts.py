"""The builder's draft of a fight, and the encounter file that it comes to."""

from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel, ConfigDict, Field

from encounters.core.environments import ENVIRONMENTS
from encounters.core.terrain import HOLD, TERRAINS
from encounters.files.doctrines import our_doctrines
from encounters.files.document import Document, Part
from encounters.files.errors import InputError
from encounters.files.fields import fold, quote
from encounters.files.games import game_named
from encounters.files.schema import MAX_CREATURES, Ground, MapKeys
from encounters.files.shelves import built_in
from planner.table.lab import wake_lab
from planner.table.lobby import stock_encounters
from planner.table.muster import Home, Muster, RulesetName, as_yaml, checked_block, keys_of, look_up, refusal, try_out
from planner.table.party import Party, load_party

_EITHER_GAME = ("floor", "wall", "difficult", "water", "chasm", "deck")

router = APIRouter()


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Doorway(_Keys):
    between: tuple[str, str]
    open: bool = False


class Plan(_Keys):
    rows: list[str]
    legend: dict[str, dict[str, str | int]] = {}
    walls: list[tuple[str, str]] = []
    doors: list[Doorway] = []
    exits: list[str] | None = None


class Token(_Keys):
    kind: Literal["hero", "creature", "escapee"]
    name: str
    """That of a hero in the party, a creature in the library, or the creature that an escapee is."""
    side: Literal["heroes", "foes"]
    at: str
    max_hp: int | None = None
    """For a creature, in place of its stat block's."""


class Draft(_Keys):
    ruleset: RulesetName
    name: str = ""
    map: Plan | None = None
    distances: list[tuple[str, str, str]] = []
    scene: dict[str, str] = {}
    doctrine: str = ""
    turn: Literal["", "heroes", "foes"] = ""
    tokens: Annotated[list[Token], Field(max_length=MAX_CREATURES)] = []


class Drafted(BaseModel):
    problems: list[str] = []
    budget: str = ""
    text: str = ""
    """The encounter file, if there are no problems."""


class StockMap(BaseModel):
    name: str
    plan: Plan


class Figure(BaseModel):
    name: str
    hp: int
    max_hp: int
    width: int


class Palette(BaseModel):
    heroes: list[Figure]
    escapees: list[Figure]
    maps: list[StockMap]
    terrains: list[str]
    doctrines: list[str]
    environments: list[str]


@router.get("/api/palette/{ruleset}", dependencies=[Depends(wake_lab)])
def palette(ruleset: RulesetName, home: Home) -> Palette:
    is_andrus, party, muster = ruleset == "andrus", load_party(home, ruleset), Muster(ruleset)
    return Palette(
        heroes=[_figure(hero.name, muster.hero(hero), muster) for hero in party.heroes],
        escapees=[_figure(one.creature, muster.escapee(one), muster) for one in party.escapees],
        maps=_stock_maps(),
        terrains=list(TERRAINS[:HOLD] if is_andrus else _EITHER_GAME),
        doctrines=list(our_doctrines()),
        environments=list(ENVIRONMENTS) if is_andrus else [],
    )


@router.post("/api/draft")
def check_draft(draft: Draft, home: Home) -> Drafted:
    """Nothing is saved."""
    try:
        keys = encounter_of(draft, load_party(home, draft.ruleset))
        return Drafted(budget=try_out(keys), text=as_yaml(keys))
    except InputError as error:
        return Drafted(problems=[str(problem) for problem in error.problems])


def encounter_of(draft: Draft, party: Party) -> dict[str, Any]:
    muster = Muster(draft.ruleset)
    unplaced = party.model_copy(deep=True)
    groups: dict[str, dict[str, Any]] = {side: {"side": side, "members": []} for side in ("heroes", "foes")}
    for token in draft.tokens:
        groups[token.side]["members"].append(_member(token, unplaced, muster) | {"at": token.at})
    for side, group in groups.items():
        if not group["members"]:
            raise refusal(f"Add some {side}.")
    if draft.doctrine:
        if draft.doctrine not in our_doctrines():
            raise refusal(f"no doctrine is called {quote(draft.doctrine)}")
        groups["foes"]["doctrine"] = draft.doctrine
    spots = {token.at for token in draft.tokens}
    parts = {
        "name": draft.name.strip() or "A prepared fight",
        "ruleset": draft.ruleset,
        "scene": {key: value for key, value in draft.scene.items() if value},
        "map": draft.map and _map_keys(draft.map),
        "distances": [] if draft.map else [list(one) for one in draft.distances if spots.issuperset(one[:2])],
        "creatures": muster.blocks,
        "groups": list(groups.values()),
        "turn": draft.turn,
    }
    return {key: value for key, value in parts.items() if value}


def _member(token: Token, unplaced: Party, muster: Muster) -> dict[str, Any]:
    """An escapee that is placed is taken out of `unplaced`."""
    if token.kind == "creature":
        return muster.creature(token.name) | ({} if token.max_hp is None else {"max_hp": token.max_hp})
    if token.kind == "hero":
        for hero in unplaced.heroes:
            if fold(hero.name) == fold(token.name):
                return muster.hero(hero)
        raise refusal(f"{quote(token.name)} is no longer in the party. Take it out of the fight")
    for index, one in enumerate(unplaced.escapees):
        if one.creature == token.name:
            return muster.escapee(unplaced.escapees.pop(index))
    raise refusal(f"{quote(token.name)} is no longer at large. Take it out of the fight")


def _figure(name: str, member: dict[str, Any], muster: Muster) -> Figure:
    game, listing = game_named(muster.ruleset), look_up(member["is"], muster.ruleset)
    keys = muster.blocks.get(member["is"]) or ({} if listing is None else keys_of(listing))
    creature = game.build_creature(name, checked_block(keys, game.name), game.settings())
    return Figure(name=name, hp=member.get("hp", creature.hp), max_hp=creature.hp, width=creature.width)


def _map_keys(plan: Plan) -> dict[str, Any]:
    grid = "".join(f"{row}\n" for row in plan.rows)
    keys = {
        "legend": {symbol: ground for symbol, ground in plan.legend.items() if symbol in grid} or None,
        "grid": grid,
        "walls": [list(pair) for pair in plan.walls] or None,
        "doors": [[*door.between, "open" if door.open else "shut"] for door in plan.doors] or None,
        "exits": plan.exits,
    }
    return {key: value for key, value in keys.items() if value is not None}


@cache
def _stock_maps() -> list[StockMap]:
    parts = {stock.name: document.root["map"] for stock, document in stock_encounters()}
    for name, raw in built_in("decks").items():
        parts[f"Deck plan: {name.replace('-', ' ')}"] = Document(raw, f"{name}.yaml").root
    return [StockMap(name=name, plan=_plan(part)) for name, part in parts.items() if part["grid"].value]


def _plan(part: Part) -> Plan:
    keys = MapKeys.model_validate(part.value)
    rows = keys.grid.splitlines() if isinstance(keys.grid, str) else keys.grid
    legend = {symbol: Ground.model_validate(ground) for symbol, ground in keys.legend.items()}
    return Plan(
        rows=["".join(row.split()) for row in rows if row.strip()],
        legend={
            symbol: {"terrain": ground.terrain} | ground.model_dump(exclude_defaults=True)
            for symbol, ground in legend.items()
        },
        walls=keys.walls,
        doors=[Doorway(between=door.between, open=door.open) for door in keys.doors],
        exits=keys.exits,
    )
