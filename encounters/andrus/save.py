"""Andrus's part of a saved State: its fields by name, and the holds and fears that end with a deleted unit."""

from typing import Any, Final, cast, final

from encounters.andrus.state import CONDITIONS, FRIGHTENED, AndrusUnit, let_go
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.core.creature import Unit
from encounters.core.save import RESULTS, Codec, NamedFlags, NamedValues, Save, numbered, unit_ids
from encounters.core.scenario import NOBODY, Scenario
from encounters.core.state import State

_ESCAPE_CHECKS: Final = numbered(("body save", "athletics", "agility", "swimming"))
_BERTHS: Final = numbered(("apart", "hooked", "in contact"))


@final
class AndrusSave(Save):
    def __init__(self, battlefield: Battlefield) -> None:
        super().__init__()
        self._battlefield: Final = battlefield

    def codecs(self, scenario: Scenario) -> dict[str, Codec]:
        board, conditions, units = scenario.board, NamedFlags(CONDITIONS), unit_ids(scenario)
        return {
            "passing": conditions,
            "brief": conditions,
            "fears": units,
            "held_by": units,
            "holding": units,
            "warden": units,
            "working_target": units,
            "immobile_exit": _ESCAPE_CHECKS,
            "restraint_exit": _ESCAPE_CHECKS,
            "boarders": RESULTS,
            "berth": _BERTHS,
            "woken": NamedFlags(
                [board.name(board.places[min(one)]) for one in self._battlefield.blasted_reach.dormant]
            ),
        }

    def unit_codecs(self, unit: Unit) -> dict[str, Codec]:
        names: list[Any] = [action.name for action in unit.creature.actions]
        return {"working": NamedValues({NOBODY: None, **dict(enumerate(names))})}

    def before_rebuild(self, state: State, removed: set[str]) -> None:
        for one in state.units:
            unit = cast(AndrusUnit, one)
            if unit.id in removed:
                let_go(state, unit)
            elif unit.fears != NOBODY and state.units[unit.fears].id in removed:
                unit.conditions &= ~FRIGHTENED
