"""A Plan as the journal keeps it: by names, so that it outlasts the GM's edits."""

from contextlib import suppress
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, model_validator

from encounters.core.state import State
from foemind.play.choices import Choice, order_of
from foemind.play.session import Refused
from policies.policy import Plan


class SavedOrder(BaseModel):
    choice: Choice
    start: str = ""
    """On the GM's card: where the unit stands as the order begins, which shows whether it has been dragged since."""

    @model_validator(mode="before")
    @classmethod
    def _read_version_1(cls, stored: Any) -> Any:
        """A solo fight kept the bare Choice."""
        return {"choice": stored} if isinstance(stored, dict) and "unit" in stored else stored


class SavedPlan(BaseModel):
    orders: list[SavedOrder] = Field(default=[], validation_alias=AliasChoices("orders", "moves"))
    """Those that have yet to be played. A GM's fight of version 1 called them `moves`."""
    covers: dict[str, int] = {}
    """In solo play: for each unit, the last round in which the plan holds."""

    def to_plan(self, state: State) -> Plan:
        """An order is left out if an edit has taken its unit or its target away."""
        orders = []
        for saved in self.orders:
            with suppress(Refused):
                orders.append(order_of(state, saved.choice))
        return Plan(orders)

    def orders_for(self, unit: str) -> list[SavedOrder]:
        return [saved for saved in self.orders if saved.choice.unit == unit]

    def drop_next_order(self, unit: str) -> None:
        if own := self.orders_for(unit):
            self.orders.remove(own[0])
