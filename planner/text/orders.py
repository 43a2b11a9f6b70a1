"""An order in the words of a GM's notes: where to go, what to do, and what to roll."""

import re
from collections.abc import Iterable

from encounters.core.board.places import NOWHERE, column, row
from encounters.core.creature import AT_FOES, SINGLE, Unit
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from planner.text.english import distinct, listing, sentence

# An action with such a name reads as "Bite Pike", and any other as "Shortbow at Pike".
_VERBS = frozenset({
    "bash", "bite", "claw", "constrict", "crush", "gore", "grab", "grapple", "kick", "maul", "nip", "peck", "punch",
    "ram", "shove", "slam", "slash", "stab", "sting", "strike", "touch", "trample",
})  # fmt: skip
# Where a reply turns from the target's roll to what follows from it.
_AFTER_THE_ROLL = re.compile(r"(?:^|(?<=\. ))(?=If |Effect: )|$")


def instruction(rules: Ruleset, state: State, order: Order, path: list[int], back: list[int], backup: int) -> str:
    """What follows the unit's name. `backup` is whom to attack if the target is down by then, or NOBODY."""
    board, unit = state.board, state.units[order.unit]
    if not unit.ready:
        return f"stays at {board.name(unit.at)}. Cannot act."
    if order.surrenders:
        return f"stays at {board.name(unit.at)}. Surrenders."
    if order.lets_go and (captive := rules.captive(state, unit)) is not None:
        return f"lets go of {name_of(state, captive)}."
    describe_move = rules.text.describe_move(state, order)
    parts = [f"stays at {board.name(unit.at)}." if len(path) == 1 else f"{board.name(unit.at)} -> {_way(state, path)}."]
    parts += describe_move.manner
    if order.action is not None:
        parts += _deed(rules, state, order, backup)
    if back and not any(words.endswith(f" at {board.name(back[-1])}.") for words in describe_move.manner):
        parts.append(f"Then to {_way(state, [order.to, *back])}.")
    if order.leaves:
        parts.append("Leaves the fight.")
    if len(parts) == 1 and len(path) == 1:
        parts.append("Waits.")
    return " ".join([*parts, *map(sentence, describe_move.risks)])


def struck(rules: Ruleset, state: State, order: Order) -> list[Unit]:
    """All whom an order is aimed at or catches, with any part of its action or with one begun last turn."""
    others = [one for blow in rules.text.blows(state, order) for one in blow.targets]
    return list(dict.fromkeys([*others, *rules.text.describe_move(state, order).struck]))


def name_of(state: State, unit: Unit) -> str:
    return state.scenario.members[unit.index].name


def conditions_of(rules: Ruleset, unit: Unit) -> list[str]:
    return [name for bit, name in enumerate(rules.conditions) if unit.conditions >> bit & 1]


def modifiers_beyond(reply: str, modifiers: Iterable[str]) -> list[str]:
    """Without the causes of Favor or Hinder that the reply names, unless they cancel and so need telling apart."""
    return [
        line
        for line in modifiers
        if "they cancel" in reply or not line.endswith((": Favor", ": Hinder")) or line.rpartition(": ")[0] not in reply
    ]


def _way(state: State, path: list[int]) -> str:
    """Where a move ends and, if it is longer than the straight way, the square that lies furthest off that."""
    board, start, end = state.board, path[0], path[-1]
    east, south = column(end) - column(start), row(end) - row(start)
    if board.shares_places or len(path) - 1 <= max(abs(east), abs(south), 1):
        return board.name(end)
    turn = max(path[1:-1], key=lambda at: abs((column(at) - column(start)) * south - (row(at) - row(start)) * east))
    return f"{board.name(end)} by {board.name(turn)}"


def _deed(rules: Ruleset, state: State, order: Order, backup: int) -> list[str]:
    action, members = order.action, state.scenario.members
    assert action is not None
    unit, target = state.units[order.unit], state.units[order.target]
    whole, *parts = rules.text.blows(state, order)
    caught = whole.targets
    aimed = members[target.index].name if order.aim == NOWHERE else state.board.name(order.aim)
    if action.shape == SINGLE and len(caught) > 1:
        aimed = _names(state, caught)
    if action.aimed_at != AT_FOES:
        link = "on "
    else:
        link = "" if action.name.casefold() in _VERBS and action.shape == SINGLE else "at "
    is_on_itself = target is unit and order.aim == NOWHERE and (action.shape != SINGLE or len(caught) < 2)
    deed = action.name if is_on_itself else f"{action.name} {link}{aimed}"
    dice = rules.text.brief(state, order, target).dice
    if dice:
        deed += f" ({dice})"
    if action.shape != SINGLE:
        deed += f", catching {_names(state, caught) or 'nobody'}"
    if backup != NOBODY and all(one.index != backup for one in caught):
        deed += f", or {link}{members[backup].name} if {members[target.index].name} is down"
    words = [f"{deed}.", whole.note, *_replies(rules, state, order, caught)]
    for part in parts:
        others = [one for one in part.targets if one not in caught]
        also = others[1:] if part.is_redirected and part.action.shape == SINGLE else others
        words += [f"{part.action.name} also catches {_names(state, also)}."] * bool(also)
        words += [part.note, *_replies(rules, state, Order(order.unit, order.to, part.action, order.target), others)]
    return [line for line in words if line]


def _replies(rules: Ruleset, state: State, order: Order, caught: list[Unit]) -> list[str]:
    """What each one rolls, and then what follows, said once for all who share it."""
    rolls: list[str] = []
    sharing: dict[str, list[Unit]] = {}
    for one in caught:
        roll, outcome = _AFTER_THE_ROLL.split(rules.text.brief(state, order, one).reply, maxsplit=1)
        rolls.append(roll.strip())
        sharing.setdefault(outcome, []).append(one)
    if len(sharing) == 1:
        return list(distinct([*rolls, *sharing]))
    return [*distinct(rolls), *(_for(_names(state, who), outcome) for outcome, who in sharing.items() if outcome)]


def _for(names: str, outcome: str) -> str:
    if outcome.startswith("If "):
        return f"For {names}, if {outcome.removeprefix('If ')}"
    return f"For {names}: {outcome.removeprefix('Effect: ')}"


def _names(state: State, units: list[Unit]) -> str:
    return listing([name_of(state, unit) for unit in units])
