"""Names for what a Vagabond State holds by number or by reference: counters, marks and patches."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from librt.vecs import vec

from encounters.core.board.places import NOWHERE
from encounters.core.creature import Creature
from encounters.core.state import State
from encounters.vagabond import constants
from encounters.vagabond.stat_blocks import Act, CreatureSheet
from encounters.vagabond.traits import trait as traits
from encounters.vagabond.traits.lasting_effects import Afflict, Nested
from encounters.vagabond.traits.trait import EffectMark, LastingEffect, Trait

_CLOCKS = {
    "countdown": traits.COUNTDOWN, "until turn": traits.UNTIL_TURN, "through turn": traits.THROUGH_TURN,
    "focus": traits.FOCUS, "held": traits.HELD, "fight": traits.WHOLE_FIGHT,
}  # fmt: skip
_FLAGS = {
    "statuses": constants.STATUSES, "first_status": constants.STATUSES, "endings": traits.ENDINGS,
    "save": constants.SAVES, "types": constants.DAMAGE_TYPES,
}  # fmt: skip
_PLAIN = ("length", "bites", "is_magic", "is_boon")


class Contents:
    """A creature's counters and lasting effects, each named for the Action or trait that it belongs to."""

    def __init__(self, creature: Creature) -> None:
        self.slots: dict[str, int] = {}
        self.lastings: dict[str, LastingEffect] = {}
        if isinstance(creature, CreatureSheet):
            for act in [*creature.acts, *(option for option in creature.options if isinstance(option, Act))]:
                self._count(act.name, act.slot)
                self._add(act.name, act.riders)
            self._add("", creature.traits)
        for slot in range(creature.counters):
            self._count("counter", slot)
        self.origins = {id(lasting): name for name, lasting in self.lastings.items()}

    def _add(self, owner: str, own: Iterable[Trait]) -> None:
        for trait in own:
            name = owner or trait.cause
            self._count(trait.name or name, trait.slot)
            for effect in [*trait.effects, *trait.otherwise]:
                if isinstance(effect, Nested):
                    self._add(name, effect.traits)
                elif isinstance(effect, Afflict) and effect.lasting not in self.lastings.values():
                    self.lastings[_free(f"{name}: {effect.lasting.name}", self.lastings)] = effect.lasting
                    self._add(name, effect.lasting.traits)

    def _count(self, name: str, slot: int) -> None:
        if slot != traits.NO_SLOT and slot not in self.slots.values():
            self.slots[_free(name, self.slots)] = slot


@lru_cache(maxsize=64)
def contents_of(creature: Creature) -> Contents:
    return Contents(creature)


def _free(name: str, taken: dict[str, Any]) -> str:
    names = (name if number == 1 else f"{name} #{number}" for number in range(1, len(taken) + 2))
    return next(one for one in names if one not in taken)


def save_marks(state: State, marks: Iterable[EffectMark]) -> Iterator[dict[str, Any]]:
    for mark in marks:
        lasting, source = mark.lasting, state.units[mark.source]
        yield {
            "name": lasting.name,
            "source": source.id,
            "from": next(_origins(state, lasting, source.creature), None),
            "left": mark.left,
            "place": None if mark.place == NOWHERE else state.board.name(mark.place),
            "radius": mark.radius,
            "clock": next(name for name, clock in _CLOCKS.items() if clock == lasting.clock),
            **{key: list(constants.names_of(names, getattr(lasting, key))) for key, names in _FLAGS.items()},
            **{key: getattr(lasting, key) for key in _PLAIN},
        }


def _origins(state: State, lasting: LastingEffect, likeliest: Creature) -> Iterator[list[str]]:
    for creature in [likeliest, *(unit.creature for unit in state.units)]:
        if id(lasting) in contents_of(creature).origins:
            yield [creature.name, contents_of(creature).origins[id(lasting)]]


class MarkReader:
    """An effect that no creature in the fight can cause keeps its Statuses and its clock."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._ids = {unit.id: unit.index for unit in state.units}
        self._loose: dict[str, LastingEffect] = {}

    def read(self, saved: list[dict[str, Any]], bearer: int) -> vec[EffectMark]:
        """What was kept up by a creature that has been taken out of the fight ends. The rest passes to `bearer`."""
        marks = []
        for keys in saved:
            if keys["source"] in self._ids or keys["clock"] not in ("focus", "held"):
                source = self._ids.get(keys["source"], bearer)
                place = NOWHERE if keys["place"] is None else self._state.board.find(keys["place"])
                marks.append(EffectMark(self._lasting(keys, source), source, keys["left"], place, keys["radius"]))
        return vec[EffectMark](marks)

    def _lasting(self, keys: dict[str, Any], source: int) -> LastingEffect:
        owner, origin = keys["from"] or ("", "")
        for unit in [self._state.units[source], *self._state.units]:
            if unit.creature.name == owner and origin in contents_of(unit.creature).lastings:
                return contents_of(unit.creature).lastings[origin]
        lasting = LastingEffect(keys["name"], 0, _CLOCKS[keys["clock"]], 0, [])
        for key, names in _FLAGS.items():
            setattr(lasting, key, constants.flags(names, keys[key]))
        for key in _PLAIN:
            setattr(lasting, key, keys[key])
        same = repr([keys[key] for key in ("name", "clock", *_FLAGS, *_PLAIN)])
        return self._loose.setdefault(same, lasting)
