"""The arena's fights, as the toughness that balances each. Even numbers are for tuning, and odd for reporting."""

import json
from functools import cache
from itertools import count, islice
from pathlib import Path

from arena.fights import balance, encounter
from encounters.core.ruleset import Ruleset

HALVES = ("tuning", "report")
FIGHTS_A_HALF = 24

_FILE = Path(__file__).with_name("suite.json")


def numbers(game: str, half: str) -> list[int]:
    return [int(number) for number in _read()[game] if int(number) % 2 == HALVES.index(half)]


@cache
def rules_of(game: str, number: int) -> Ruleset:
    return encounter(game, number, _read()[game][str(number)]).build()


def rebalance(game: str) -> None:
    """Needed whenever the rules or the heroes' policy change. A fight that cannot be balanced is passed over."""
    fights: dict[int, float] = {}
    for half in range(len(HALVES)):
        tried = ((number, balance(game, number)) for number in count(half, 2))
        fights.update(islice(((number, found) for number, found in tried if found is not None), FIGHTS_A_HALF))
    _FILE.write_text(json.dumps({**_read(), game: dict(sorted(fights.items()))}, indent=1) + "\n")


def _read() -> dict[str, dict[str, float]]:
    suite: dict[str, dict[str, float]] = json.loads(_FILE.read_text()) if _FILE.exists() else {}
    return suite
