"""Heads and tentacles that can be severed, as traits and as Combos that shrink and grow with them."""

from encounters.files.vagabond.prose.parser import Meaning

MOST_GROWN = 6
"""A Combo grows by no more attacks than this."""
_AIMED = ["attack", "marked called shot"]


def _counter(name: str) -> Meaning:
    return {"if": [f"not marked {name.lower()}"], "do": [{"name": name, "for": "fight"}]}


def severing(name: str, limbs: int, penalty: str, damage: str, is_futile: bool) -> list[Meaning]:
    """Where parts grow back, a Hero aims at one only if a player says so."""
    aim = {"if": ["landed"], "do": [{"name": "Called Shot", "for": "this turn"}]}
    any_left = f"not parts-lost {limbs}"
    ask = {"if": ["attack", any_left], "do": [f"called-shot {0 if is_futile else damage}", aim]}
    cut = [_counter("Stumps"), "sever"]
    return [
        {"when": "attacked", "to": "self", "do": ["end called shot", ask]},
        {"name": name, "when": "targeted", "if": _AIMED, "do": [f"check-bonus {penalty}"]},
        {"name": "Severed", "when": "hurt", "to": "self", "if": [*_AIMED, f"amount {damage}"], "do": cut},
    ]


def regrowth(parts: str) -> Meaning:
    sprout = [_counter("Sprouted"), f"regrow {parts}"]
    return {"when": "turn-start", "to": "self", "if": ["marked stumps"], "do": sprout}


def needs_of(fewest: int, most: int | None, limbs: int) -> list[str]:
    """The provisos for having from `fewest` to `most` parts."""
    return [f"not parts-lost {limbs - fewest + 1}", *([] if most is None else [f"parts-lost {limbs - most}"])]
