"""A squad's orders as one line."""

from collections.abc import Sequence
from dataclasses import replace
from string import digits
from typing import TYPE_CHECKING

from planner.wording import distinct

if TYPE_CHECKING:
    from planner.planning import UnitOrder


def by_squad(orders: Sequence["UnitOrder"]) -> list[tuple[range, "UnitOrder"]]:
    """Each run of one squad's orders as a single order, with the numbers, from 1, of those that it stands for."""
    starts = [at for at, one in enumerate(orders) if not at or not one.squad or one.squad != orders[at - 1].squad]
    runs = zip(starts, [*starts[1:], len(orders)], strict=False)
    return [(range(start + 1, stop + 1), _merged(orders[start:stop])) for start, stop in runs]


def _merged(orders: Sequence["UnitOrder"]) -> "UnitOrder":
    """Neighbours who do the same after moving share those words, so the line keeps the order of play."""
    if len(orders) == 1:
        return orders[0]
    parts: list[tuple[list[str], str]] = []
    is_numbered = len({order.name.rstrip(digits) for order in orders}) == 1
    for order in orders:
        move, _, deed = order.say.removeprefix(order.name).lstrip(": ").partition(". ")
        if not parts or parts[-1][1] != deed:
            parts.append(([], deed))
        who = f"#{order.name.rpartition(' ')[2]}" if is_numbered else order.name
        parts[-1][0].append(f"{who} {move.removesuffix('.')}")
    told = " ".join(f"{', '.join(moves)}: {deed}" if deed else f"{', '.join(moves)}." for moves, deed in parts)
    name = orders[0].squad or ""
    reminders = distinct(reminder for order in orders for reminder in order.reminders)
    whys = distinct({order.targets: order.why for order in reversed(orders)}[order.targets] for order in orders)
    return replace(orders[0], name=name, say=f"{name}: {told}", why=" ".join(whys), reminders=reminders)
