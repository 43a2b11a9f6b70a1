"""An order in the words of a GM's notes: where to go, what to do, and what to roll."""

from collections.abc import Iterable, Sequence

from encounters.core.creature import AT_FOES, SINGLE
from encounters.core.orders import Order
from encounters.core.places import NOWHERE, column, row
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY
from encounters.core.state import State

# An action with such a name reads as "Bite Pike", and any other as "Shortbow at Pike".
_VERBS = frozenset({
    "bash", "bite", "claw", "constrict", "crush", "gore", "grab", "grapple", "kick", "maul", "nip", "peck", "punch",
    "ram", "shove", "slam", "slash", "stab", "sting", "strike", "touch", "trample",
})  # fmt: skip


def instruction(rules: Ruleset, state: State, order: Order, path: list[int], back: list[int], backup: int) -> str:
    """What follows the unit's name. `backup` is whom to attack if the target is down by then, or NOBODY."""
    board, unit = state.board, state.units[order.unit]
    if not unit.ready:
        return f"stays at {board.name(unit.at)}. Cannot act."
    if order.surrenders:
        return f"stays at {board.name(unit.at)}. Surrenders."
    if order.lets_go and (captive := rules.captive(state, unit)) is not None:
        return f"lets go of {state.scenario.members[captive.index].name}."
    passage = rules.passage(state, order)
    parts = [f"stays at {board.name(unit.at)}." if len(path) == 1 else f"{board.name(unit.at)} -> {_way(state, path)}."]
    parts += passage.manner
    if order.action is not None:
        parts += _deed(rules, state, order, backup)
    if back:
        parts.append(f"Then to {_way(state, [order.to, *back])}.")
    if order.leaves:
        parts.append("Leaves the fight.")
    if len(parts) == 1 and len(path) == 1:
        parts.append("Waits.")
    return " ".join([*parts, *map(sentence, passage.risks)])


def sentence(words: str) -> str:
    words = words.strip()
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "!", "?")) else ".")


def chance(share: float) -> str:
    """Never 0% or 100% for what may go either way."""
    return f"{min(max(share, 0.01), 0.99 if share < 1 - 1e-9 else 1):.0%}"


def listing(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def distinct(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(line for line in lines if line))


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
    caught = list(rules.targets(state, unit, order))
    aimed = members[target.index].name if order.aim == NOWHERE else state.board.name(order.aim)
    if action.aimed_at != AT_FOES:
        link = "on "
    else:
        link = "" if action.name.casefold() in _VERBS and action.shape == SINGLE else "at "
    deed = action.name if target is unit and order.aim == NOWHERE else f"{action.name} {link}{aimed}"
    dice = rules.brief(state, order, target).dice
    if dice:
        deed += f" ({dice})"
    if action.shape != SINGLE:
        deed += f", catching {listing([members[other.index].name for other in caught]) or 'nobody'}"
    if backup != NOBODY:
        deed += f", or {link}{members[backup].name} if {members[target.index].name} is down"
    return [f"{deed}.", *distinct(rules.brief(state, order, other).reply for other in caught)]
