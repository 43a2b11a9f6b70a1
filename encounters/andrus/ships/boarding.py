"""The boarding sequence: hooks are thrown, two hold the ships at Close, and hauling brings them to Contact."""

from typing import Final, cast, final

from mypy_extensions import i64

from encounters.andrus.rules.checks import athletics_pool, passes
from encounters.andrus.rules.cover import is_in_shield_wall
from encounters.andrus.rules.dice_pools import Pool
from encounters.andrus.stat_blocks import Character
from encounters.andrus.state import HELD, AndrusState, AndrusUnit
from encounters.andrus.terrain.battlefield import Battlefield
from encounters.andrus.terrain.ground import APART, HOOKED, HOOKS_TO_HOLD, IN_CONTACT
from encounters.andrus.traits import SHIELD
from encounters.core.board.places import NOWHERE, altitude, node_of
from encounters.core.containers import IntCache
from encounters.core.creature import AT_SELF, Action
from encounters.core.dice import CHECK
from encounters.core.events import Triggered
from encounters.core.forecast import CERTAIN, Forecast
from encounters.core.state import State
from encounters.core.text import ActionText

_HOOK_THRESHOLD: Final = 2
_THROWS: Final[IntCache[Forecast]] = IntCache()


@final
class BoardingAction(Action):
    """A Primary Action at the ship's side."""

    def __init__(self, name: str, purpose: str, cuts: bool = False) -> None:
        super().__init__(name, 0, False)
        self.aimed_at = AT_SELF
        self.purpose = purpose
        self.cuts = cuts


THROW_HOOK: Final = BoardingAction("Throw Hook", "A hook gives a line to cross by, and two hold the ships together.")
HAUL: Final = BoardingAction("Haul Together", "With the ships in Contact, crossing takes no roll.")
CUT_HOOK: Final = BoardingAction("Cut Hook", "It keeps the boarders off.", cuts=True)
_IDLE_CUT: Final = BoardingAction("Cut Hook", "It keeps the boarders off.", cuts=True)


def boarding_actions(character: Character) -> list[Action]:
    """Anyone may cut a hook, but it is no gain to one who has neither a shot nor a shield and wants the fight."""
    holds_off = character.has(SHIELD)
    for attack in character.attacks:
        holds_off = holds_off or not attack.is_melee
    return [THROW_HOOK, HAUL, CUT_HOOK if holds_off else _IDLE_CUT]


def can_use_hooks(state: State, unit: AndrusUnit, action: BoardingAction) -> bool:
    """The side that has a hook in is the boarding side. Only the other cuts."""
    ships = cast(AndrusState, state)
    if unit.has(HELD):
        return False
    if action.cuts:
        return ships.hooks > 0 and ships.boarders != unit.side
    if ships.hooks and ships.boarders != unit.side:
        return False
    return ships.berth == (HOOKED if action is HAUL else APART)


def boarding_refusal(
    battlefield: Battlefield, state: State, unit: AndrusUnit, action: BoardingAction, place: i64
) -> str:
    if altitude(place) != 0 or battlefield.facing[node_of(place)] == NOWHERE:
        return "hooks are worked from the ship's side, facing the other ship"
    if not action.cuts and is_in_shield_wall(state, unit, place):
        return "it has no hand free while its shield is locked"
    return ""


def boarding_forecast(
    battlefield: Battlefield, state: State, unit: AndrusUnit, action: BoardingAction, place: i64
) -> Forecast:
    if action is not THROW_HOOK:
        return CERTAIN
    roll = _throw(battlefield, state, unit, place)
    known = _THROWS.get(roll.dice, roll.edge + 1)
    if known is None:
        known = _THROWS.put(roll.dice, roll.edge + 1, Forecast([1.0], roll.chance_of_at_least(_HOOK_THRESHOLD)))
    return known


def boarding_text(
    battlefield: Battlefield, state: State, unit: AndrusUnit, action: BoardingAction, place: i64
) -> ActionText:
    ships = cast(AndrusState, state)
    if action is THROW_HOOK:
        roll = _throw(battlefield, state, unit, place)
        reply = f"{HOOKS_TO_HOLD} hooks hold the ships at Close ({ships.hooks} set so far)."
        return ActionText(f"Athletics Th{_HOOK_THRESHOLD}, {roll.label}", reply)
    if action is HAUL:
        return ActionText("", f"It is haul {ships.hauls + 1} of the {battlefield.rulings.hauls} that close the gap.")
    return ActionText("", "One hook is cut, and the ships drift apart.")


def take_boarding_action(battlefield: Battlefield, state: State, unit: AndrusUnit, action: BoardingAction) -> None:
    ships = cast(AndrusState, state)
    if boarding_refusal(battlefield, state, unit, action, unit.at):
        return
    if action is HAUL:
        ships.hauls += 1
    elif action.cuts:
        ships.hooks -= 1
        ships.hauls = 0
    elif passes(state, unit, "Athletics", _throw(battlefield, state, unit, unit.at), _HOOK_THRESHOLD, CHECK):
        ships.hooks += 1
        ships.boarders = unit.side
    berth: i64 = APART
    if ships.hooks >= HOOKS_TO_HOLD:
        berth = IN_CONTACT if ships.hauls >= battlefield.rulings.hauls else HOOKED
    if berth != ships.berth and state.sink is not None:
        state.sink.append(Triggered(unit.index, ("Ships apart", "Ships held at Close", "Ships in Contact")[berth]))
    ships.berth = berth


def is_rail_to_rail(battlefield: Battlefield, state: State, place: i64, other: i64) -> bool:
    """At Contact, those who face each other across what was the gap are Close."""
    if cast(AndrusState, state).berth != IN_CONTACT or altitude(place) != 0:
        return False
    opposite = battlefield.facing[node_of(place)]
    return (
        opposite != NOWHERE
        and battlefield.facing[node_of(other)] != NOWHERE
        and battlefield.board.is_close(opposite, 1, other, 1)
    )


def _throw(battlefield: Battlefield, state: State, unit: AndrusUnit, place: i64) -> Pool:
    return athletics_pool(state, unit, battlefield.sea_at(unit, place))
