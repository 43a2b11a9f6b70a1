"""Checking what a caller typed: names in any case, policies, effort, seeds, pins and bans."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from encounters.core.board.places import NOWHERE
from encounters.core.creature import Action, Unit
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from encounters.files.errors import InputError, refusal
from encounters.files.fields import likely, normalize, offer, quote
from planner.search.effort import Effort
from planner.search.pins import Pin, PinError
from planner.text.orders import name_of
from policies.book import Book
from policies.policy import Policy
from policies.random import Random
from policies.veteran.policy import Veteran

# The policies, by name.

POLICIES = ("random", "book", "veteran", "mastermind")


def make_policy(name: str, rules: Ruleset, seed: int, effort: Effort) -> Policy:
    """`seed` is 32 bits, as `fold_seed` gives."""
    if name == "mastermind":
        from planner.search.mastermind import Mastermind

        return Mastermind(rules, seed, effort)
    quick: dict[str, type[Policy]] = {"random": Random, "book": Book, "veteran": Veteran}
    return quick[name](rules, seed)


# Checking what a caller typed: names in any case, policies, effort and seeds.

T = TypeVar("T")

MAX_SECONDS = 3600
MAX_ROLLOUTS = 10_000_000
_MOST_LISTED = 12


def find_unit(state: State, name: str) -> Unit:
    """By its id, or by what the GM calls it."""
    ids = {unit.id: unit for unit in state.units}
    if normalize(name) not in map(normalize, ids):
        called = [unit for unit in state.units if normalize(name_of(state, unit)) == normalize(name)]
        if len(called) == 1:
            return called[0]
    return _find(name, ids, "nobody in this fight is")


def find_action(unit: Unit, name: str) -> Action:
    actions: dict[str, Action] = {}
    for action in unit.creature.options:
        actions.setdefault(action.name, action)
    return _find(name, actions, f"no action of {unit.id} is")


def find_place(state: State, name: str) -> int:
    try:
        return state.board.find(name)
    except ValueError as error:
        raise refusal(str(error)) from None


def find_policy(name: str) -> str:
    return find_word(name, POLICIES, "no policy is")


def find_word(name: str, words: Iterable[str], subject: str) -> str:
    return _find(name, {word: word for word in words}, subject)


def effort_of(think: float | None, rollouts: int | None, default: Effort) -> Effort:
    if think is not None and rollouts is not None:
        raise refusal("give think or rollouts, not both")
    if think is not None:
        if not 0 < think <= MAX_SECONDS:
            raise refusal(f"think is {think:g}, and must be more than 0 and at most {MAX_SECONDS:,} seconds")
        return Effort(seconds=think)
    return default if rollouts is None else Effort(rollouts=counted("rollouts", rollouts, MAX_ROLLOUTS))


def counted(what: str, count: int, most: int) -> int:
    if not 1 <= count <= most:
        raise refusal(f"{what} is {count}, and must be from 1 to {most:,}")
    return count


def in_range(what: str, amount: float, least: float, most: float) -> float:
    if not least <= amount <= most:
        raise refusal(f"{what} is {amount:g}, and must be from {least:g} to {most:,g}")
    return amount


def seed_or_fresh(seed: int | None) -> int:
    return random.SystemRandom().randrange(1_000_000) if seed is None else seed


def _find(name: str, known: Mapping[str, T], subject: str) -> T:
    for key in (name, *known):
        if key in known and normalize(key) == normalize(name):
            return known[key]
    hint = (offer if len(known) <= _MOST_LISTED else likely)(name, known)
    raise refusal(f"{subject} called {quote(name)}{hint}")


# Reading what the GM has pinned and forbidden.

_FORM = 'write it as "UNIT: PLACE, ACTION, TARGET, then PLACE" with any of those parts, or as "UNIT: wait"'
_WAITING = ("wait", "waits")
_STAYING = ("stay", "stays")
_SQUARE = re.compile(r"[a-z]{1,2}\d+(\+\d+)?", re.IGNORECASE)


@contextmanager
def refusing_bad_pins() -> Iterator[None]:
    try:
        yield
    except PinError as error:
        raise refusal(f"pin {quote(error.text)}: {error.cause}") from None


def read_pins(rules: Ruleset, state: State, texts: Sequence[str]) -> list[Pin]:
    acting = [unit.index for unit in rules.to_act(state)]
    pins: list[Pin] = []
    for text in texts:
        try:
            pin = _read(state, text)
        except InputError as error:
            raise PinError(text, str(error)) from None
        if pin.unit not in acting:
            raise PinError(text, "it is out of the fight" if state.units[pin.unit].out else "it is not its turn")
        if any(other.unit == pin.unit for other in pins):
            raise PinError(text, "it has another pin already")
        pins.append(pin)
    return pins


def _read(state: State, text: str) -> Pin:
    who, colon, rest = text.partition(":")
    parts = [part.strip() for part in re.split("[,;]", rest) if part.strip()]
    if not colon or not parts:
        raise PinError(text, _FORM)
    pin = Pin(text, find_unit(state, who.strip()).index)
    actions = {normalize(action.name) for action in state.units[pin.unit].creature.options}
    while parts:
        # An action's name may have commas of its own.
        count = next((n for n in range(len(parts), 1, -1) if normalize(", ".join(parts[:n])) in actions), 1)
        pin = _with(state, pin, ", ".join(parts[:count]), actions)
        del parts[:count]
    if pin.waits and (pin.action is not None or pin.target != NOBODY):
        raise PinError(text, "it cannot both wait and act")
    return pin


def _with(state: State, pin: Pin, part: str, actions: set[str]) -> Pin:
    unit = state.units[pin.unit]
    names = [name for one in state.units for name in (one.id, name_of(state, one))]
    onward = re.fullmatch(r"then\s+(?:to\s+)?(.+)", part, re.IGNORECASE)
    if normalize(part) in actions and pin.action is None:
        return replace(pin, action=find_action(unit, part))
    if normalize(part) in _WAITING:
        return replace(pin, waits=True)
    if normalize(part) in map(normalize, names) and pin.target == NOBODY:
        return replace(pin, target=find_unit(state, part).index)
    if onward:
        return replace(pin, end=find_place(state, onward[1]))
    try:
        place = unit.at if normalize(part) in _STAYING else find_place(state, part)
    except InputError:
        if _SQUARE.fullmatch(part) and not state.board.shares_places:
            raise
        if normalize(part) in actions or normalize(part) in map(normalize, names):
            raise PinError(pin.text, "it can have one action and one target") from None
        hint = likely(part, [*(action.name for action in unit.creature.options), *(one.id for one in state.units)])
        raise PinError(pin.text, f"{quote(part)} is no place, target or action of {unit.id}{hint}") from None
    if pin.to == NOWHERE:
        return replace(pin, to=place)
    if pin.end != NOWHERE:
        raise PinError(pin.text, _FORM)
    return replace(pin, end=place)
