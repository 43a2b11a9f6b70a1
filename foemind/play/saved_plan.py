"""A Plan as the journal keeps it: by names, so that it outlasts the GM's edits."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64
from pydantic import AliasChoices, BaseModel, Field, model_validator

from encounters.core.board.places import NOWHERE
from encounters.core.orders import Order
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from foemind.play.choices import Choice, order_of
from foemind.play.session import Refused
from policies.policy import Formation, Plan
from policies.weights import Style

_STYLE_FIELDS = [field.name for field in fields(Style) if field.name != "focus_target"]


class SavedOrder(BaseModel):
    choice: Choice
    start: str = ""
    """On the GM's card: where the unit stands as the order begins, which shows whether it has been dragged since."""

    @model_validator(mode="before")
    @classmethod
    def _read_version_1(cls, stored: Any) -> Any:
        """A solo fight kept the bare Choice."""
        return {"choice": stored} if isinstance(stored, dict) and "unit" in stored else stored


class SavedFormation(BaseModel):
    """A `Formation`, with units and places by name."""

    name: str
    posts: dict[str, str]
    front: list[str]
    pivot: tuple[str, str] | None
    """The unit, and its place."""
    waits: bool

    @classmethod
    def of(cls, state: State, formation: Formation) -> "SavedFormation":
        units, name = state.units, state.board.name
        return cls(
            name=formation.name,
            posts={units[index].id: name(post) for index, post in enumerate(formation.posts) if post != NOWHERE},
            front=[units[index].id for index in formation.front],
            pivot=None if formation.pivot == NOBODY else (units[formation.pivot].id, name(formation.pivot_at)),
            waits=formation.waits,
        )

    def to_formation(self, state: State, group: int) -> Formation | None:
        """Nothing, if an edit has taken one of its units or places away."""
        indexes, find = _indexes(state), state.board.find
        try:
            posts = {indexes[unit]: find(place) for unit, place in self.posts.items()}
            formation = Formation(self.name, group, [posts.get(unit.index, NOWHERE) for unit in state.units])
            formation.front = vec[i64]([indexes[unit] for unit in self.front])
            if self.pivot is not None:
                formation.pivot, formation.pivot_at = indexes[self.pivot[0]], find(self.pivot[1])
        except (KeyError, ValueError):
            return None
        formation.waits = self.waits
        return formation


class SavedTactics(BaseModel):
    """All of a group's Plan but its orders."""

    style: dict[str, bool | int | float] = {}
    """The fields of its `Style` that are not at their defaults, but for the focus target."""
    focus_target: str | None = None
    formation: SavedFormation | None = None
    deliberate: list[str] = []

    @classmethod
    def of(cls, state: State, plan: Plan) -> "SavedTactics":
        style, usual = plan.style, Style()
        return cls(
            style={
                name: getattr(style, name) for name in _STYLE_FIELDS if getattr(style, name) != getattr(usual, name)
            },
            focus_target=None if style.focus_target == NOBODY else state.units[style.focus_target].id,
            formation=None if plan.formation is None else SavedFormation.of(state, plan.formation),
            deliberate=[state.units[index].id for index in sorted(plan.deliberate)],
        )

    def to_plan(self, state: State, group: int, orders: list[Order]) -> Plan:
        indexes = _indexes(state)
        changed: dict[str, Any] = {name: value for name, value in self.style.items() if name in _STYLE_FIELDS}
        return Plan(
            orders,
            Style(**changed, focus_target=indexes.get(self.focus_target or "", NOBODY)),
            None if self.formation is None else self.formation.to_formation(state, group),
            frozenset(indexes[unit] for unit in self.deliberate if unit in indexes),
        )


Tactics = dict[str, SavedTactics]
"""By the group's name."""


def plan_for(state: State, group: int, tactics: Tactics, orders: list[Order]) -> Plan:
    """A journal from before tactics were kept has none, and its plans take the defaults."""
    return tactics.get(state.scenario.groups[group].name, SavedTactics()).to_plan(state, group, orders)


def previous_plan(state: State, group: int, tactics: Tactics) -> Plan | None:
    """For the search to carry on from."""
    return plan_for(state, group, tactics, []) if state.scenario.groups[group].name in tactics else None


def _indexes(state: State) -> dict[str, int]:
    return {unit.id: unit.index for unit in state.units}


class SavedPlan(BaseModel):
    orders: list[SavedOrder] = Field(default=[], validation_alias=AliasChoices("orders", "moves"))
    """Those that have yet to be played. A GM's fight of version 1 called them `moves`."""
    covers: dict[str, int] = {}
    """In solo play: for each unit, the last round in which the plan holds."""
    tactics: Tactics = {}

    def to_plan(self, state: State, group: int) -> Plan:
        """An order is left out if an edit has taken its unit or its target away."""
        orders = []
        for saved in self.orders:
            with suppress(Refused):
                orders.append(order_of(state, saved.choice))
        return plan_for(state, group, self.tactics, orders)

    def orders_for(self, unit: str) -> list[SavedOrder]:
        return [saved for saved in self.orders if saved.choice.unit == unit]

    def drop_next_order(self, unit: str) -> None:
        if own := self.orders_for(unit):
            self.orders.remove(own[0])
