"""A State as JSON, with units, groups, places and flags by name. A field that is not given keeps its default."""

from collections.abc import Sequence
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus.ruleset import Andrus
from encounters.core.board.places import NOWHERE
from encounters.core.creature import Unit
from encounters.core.doctrine import KNOWLEDGE, Doctrine
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY, SIDES
from encounters.core.state import State, snapshot
from encounters.files.save import Keys, doctrine_keys
from encounters.vagabond import constants
from encounters.vagabond.state import Being, VagabondState
from planner.saved.marks import MarkReader, contents_of, save_marks

_RESULTS = {-1: None, 0: "heroes", 1: "foes", 2: "draw"}
_EXITS = dict(enumerate(("body save", "athletics", "agility", "swimming")))
_BROKEN = dict(enumerate((False, "broken", "withdrawing")))
_MORALE = ("first death", "half down", "leader at half")
_TRIGGERS = (
    *constants.TRIGGERS,
    *[""] * (constants.WATCHING - len(constants.TRIGGERS)),
    *(f"{one} (another)" for one in constants.TRIGGERS),
)
_DERIVED = ("is_scripted", "is_dark", "is_sunlit", "mark_codes", "patch_codes")
_BY_HAND = ("at", "counters", "order", "turn", "broken", "morale_tests", "prizes", "carriers", "spared")


class _Choice:
    def __init__(self, names: dict[int, Any]) -> None:
        self._names = names
        self._numbers = {name: number for number, name in names.items()}

    def name(self, number: int) -> Any:
        return self._names.get(number, number)

    def number(self, name: Any) -> int:
        return self._numbers.get(name, name if isinstance(name, int) else NOBODY)


class _Flags:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def name(self, number: int) -> Any:
        bits = [bit for bit in range(number.bit_length()) if number >> bit & 1]
        return [(bit < len(self._names) and self._names[bit]) or bit for bit in bits]

    def number(self, name: Any) -> int:
        known = [one for one in name if isinstance(one, int) or one in self._names]
        return sum(1 << (one if isinstance(one, int) else self._names.index(one)) for one in known)


def _typed(holder: object, field: str, value: Any) -> Any:
    """A compiled `snapshot` gives a bool as 0 or 1, which a compiled bool field will not take back."""
    return bool(value) if isinstance(getattr(holder, field), bool) else value


class Names:
    """How the numbers in one fight's State are named. Any other field is a plain amount."""

    def __init__(self, rules: Ruleset) -> None:
        scenario, conditions = rules.scenario, _Flags(rules.conditions)
        self._rules = rules
        self.units = _Choice({NOBODY: None, **{index: one.id for index, one in enumerate(scenario.members)}})
        self.groups = _Choice({NOBODY: None, **{index: one.name for index, one in enumerate(scenario.groups)}})
        self.turns = self.groups if rules.name == "vagabond" else self.units
        self._fields: dict[str, _Choice | _Flags] = {
            **dict.fromkeys(("conditions", "plain_statuses", "status_immune", "passing", "brief"), conditions),
            **dict.fromkeys(("fears", "held_by", "holding", "warden", "working_target"), self.units),
            **dict.fromkeys(("result", "verdict", "boarders"), _Choice(_RESULTS)),
            **dict.fromkeys(("immobile_exit", "restraint_exit"), _Choice(_EXITS)),
            **dict.fromkeys(("triggers", "watched"), _Flags(_TRIGGERS)),
            **dict.fromkeys(("fired", "unforeseen"), _Flags(())),
            "out": _Choice(dict(enumerate((False, "down", "gone", "waiting", "unseen")))),
            "berth": _Choice(dict(enumerate(("apart", "hooked", "in contact")))),
            "knacks": _Flags(constants.KNACKS),
            "canny": _Flags(SIDES),
            "sparing": self.groups,
        }
        if isinstance(rules, Andrus):
            board = scenario.board
            self._fields["woken"] = _Flags(
                [board.name(board.places[min(one)]) for one in rules.battlefield.reach.dormant]
            )

    def save(self, state: State) -> Keys:
        own, *units = snapshot(state)
        keys = self._named(state, own, None)
        keys["order"] = [self.turns.name(one) for one in state.order]
        keys["turn"] = keys["order"][state.turn] if state.turn < len(state.order) else None
        keys["spared"] = [self.units.name(one) for one in state.spared]
        keys["groups"] = {group.name: self._group(state, index) for index, group in enumerate(state.scenario.groups)}
        keys["units"] = {unit.id: self._unit(state, unit, units[unit.index]) for unit in state.units}
        if isinstance(state, VagabondState):
            keys["patches"] = list(save_marks(state, state.patches))
        return keys

    def restore(self, keys: Keys) -> State:
        """Units and groups that `keys` lacks are as the Scenario opens."""
        draft = self._rules.new_state()
        own, *units = snapshot(draft)
        marks = MarkReader(draft)
        self._set(draft, own, keys, None)
        if "order" in keys:
            draft.order = vec[i64]([self.turns.number(one) for one in keys["order"]])
            draft.turn = len(draft.order) if keys["turn"] is None else keys["order"].index(keys["turn"])
        draft.spared = vec[i64]([one for one in map(self.units.number, keys.get("spared", ())) if one != NOBODY])
        for index, group in enumerate(draft.scenario.groups):
            self._set_group(draft, index, keys["groups"].get(group.name, {}))
        for unit in draft.units:
            saved = keys["units"].get(unit.id, {})
            self._set(unit, units[unit.index], saved, unit)
            unit.at = draft.board.find(saved["at"]) if "at" in saved else unit.at
            for name, slot in contents_of(unit.creature).slots.items():
                unit.counters[slot] = saved.get("counters", {}).get(name, unit.counters[slot])
            if isinstance(unit, Being):
                unit.marks = marks.read(saved.get("marks", []), unit.index)
        if isinstance(draft, VagabondState):
            draft.patches = marks.read(keys.get("patches", []), 0)
        return draft.copy()  # Copying works out who stands on each square.

    def _codec(self, field: str, unit: Unit | None) -> _Choice | _Flags | None:
        if unit is not None and field == "working":
            return _Choice({NOBODY: None, **{slot: one.name for slot, one in enumerate(list(unit.creature.actions))}})
        if isinstance(unit, Being) and field == "winding":
            return _Choice({0: None, **{slot: one.name for slot, one in enumerate(list(unit.sheet.acts), 1)}})
        return self._fields.get(field)

    def _named(self, holder: object, fields: Keys, unit: Unit | None) -> Keys:
        keys = {}
        for field, value in fields.items():
            if field not in _DERIVED and field not in _BY_HAND:
                codec = self._codec(field, unit)
                plain = list(value) if isinstance(value, tuple) else _typed(holder, field, value)
                keys[field] = codec.name(value) if codec else plain
        return keys

    def _set(self, holder: object, fields: Keys, keys: Keys, unit: Unit | None) -> None:
        for field, usual in fields.items():
            if field in keys and field not in _DERIVED and field not in _BY_HAND:
                codec, value = self._codec(field, unit), keys[field]
                value = codec.number(value) if codec else vec[i64](value) if isinstance(usual, tuple) else value
                setattr(holder, field, 0 if field == "winding" and value == NOBODY else _typed(holder, field, value))

    def _unit(self, state: State, unit: Unit, fields: Keys) -> Keys:
        keys = {"at": state.board.name(unit.at), **self._named(unit, fields, unit)}
        keys["counters"] = {name: unit.counters[slot] for name, slot in contents_of(unit.creature).slots.items()}
        if isinstance(unit, Being):
            keys["marks"] = list(save_marks(state, unit.marks))
        return keys

    def _group(self, state: State, group: int) -> Keys:
        keys = {"broken": _Choice(_BROKEN).name(state.broken[group]), "doctrine": doctrine_keys(state.doctrines[group])}
        if isinstance(state, VagabondState):
            keys["morale_tests"] = _Flags(_MORALE).name(state.morale_tests[group])
        for objective in state.scenario.script.objectives:
            if objective.group == group:
                prize = state.prizes[objective.index]
                keys["prize"] = None if prize == NOWHERE else state.board.name(prize)
                keys["carrier"] = self.units.name(state.carriers[objective.index])
        return keys

    def _set_group(self, state: State, group: int, keys: Keys) -> None:
        if "broken" in keys:
            state.broken[group] = _Choice(_BROKEN).number(keys["broken"])
        if "doctrine" in keys:
            given = {**doctrine_keys(state.doctrines[group]), **keys["doctrine"]}
            given.update(formations=tuple(given["formations"]), knows=KNOWLEDGE.index(given["knows"]))
            doctrines = list(state.doctrines)
            doctrines[group] = Doctrine(**given)
            state.doctrines = vec[Doctrine](doctrines)
        if isinstance(state, VagabondState) and "morale_tests" in keys:
            state.morale_tests[group] = _Flags(_MORALE).number(keys["morale_tests"])
        for objective in state.scenario.script.objectives:
            if objective.group == group and "prize" in keys:
                state.prizes[objective.index] = NOWHERE if keys["prize"] is None else state.board.find(keys["prize"])
                state.carriers[objective.index] = self.units.number(keys["carrier"])
