"""The suites of fights. Even numbers are for tuning and odd ones for reporting, and all foes are `ruthless`.

A fight is kept as the one setting that balances it: in suite.json, or for published creatures in the caller's cache.
"""

import argparse
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena import fights, published, set_pieces
from arena.balance import COUNTS, EVEN, ON_BUDGET, TOUGHNESSES, Goal, settle
from arena.fights import GAMES, File
from arena.maps import NoRoomError
from arena.published import Bestiary
from arena.set_pieces import FORMATIONS, INTERPLAY
from encounters.files.encounter import Encounter
from encounters.files.load import parse_encounter

HALVES = ("tuning", "report")
SUITES = ("even", "typical", "published", "interplay", "formations")
FIGHTS_A_HALF = 24
OURS = Path(__file__).with_name("suite.json")

_MOST_NUMBERS = 2000

Settings = dict[str, float | None]
"""By fight number. None marks one that cannot be balanced."""


class Fight(NamedTuple):
    name: str
    kind: str
    text: str
    """An encounter file that stands alone."""

    def encounter(self) -> Encounter:
        return parse_encounter(self.text, f"{self.name}.json")

    def write(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{self.name}.json"
        path.write_text(json.dumps(json.loads(self.text), indent=1) + "\n", "utf-8")
        return path


@dataclass(frozen=True)
class Series:
    """Numbered fights from one generator."""

    name: str
    file: Callable[[int, float], File]
    """From a number and a setting."""
    settings: Sequence[float]
    goal: Goal
    kinds: Sequence[str] = ("generated",)
    """The fights of each half take these in turn."""

    @property
    def is_published(self) -> bool:
        return "published" in self.kinds

    def fight(self, number: int, setting: float) -> Fight:
        name, file = f"{self.name.replace(' ', '-')}-{number}", self.file(number, setting)
        file["groups"][1]["doctrine"] = "ruthless"
        return Fight(name, self.kinds[number // 2 % len(self.kinds)], json.dumps({"name": name, **file}))

    def balanced(self, half: str, known: Settings, last: Settings | None = None) -> Iterator[Fight]:
        """Those that are not yet `known` are balanced as they are asked for, starting from `last`, and added to it."""
        for number in range(HALVES.index(half), _MOST_NUMBERS, len(HALVES)):
            key = str(number)
            if key not in known:
                known[key] = settle(partial(self._encounter, number), self.settings, self.goal, (last or {}).get(key))
            if (setting := known[key]) is not None:
                yield self.fight(number, setting)

    def _encounter(self, number: int, setting: float) -> Encounter | None:
        try:
            return self.fight(number, setting).encounter()
        except NoRoomError:
            return None


def series_of(suite: str, game: str, bestiary: Bestiary) -> list[Series]:
    name = f"{suite} {game}"
    ours = {
        "even": [Series(name, partial(fights.even, game), TOUGHNESSES, EVEN)],
        "typical": [Series(name, partial(fights.typical, game), COUNTS, ON_BUDGET)],
        "interplay": [Series(name, partial(set_pieces.interplay, game), TOUGHNESSES, EVEN, [*INTERPLAY[game]])],
        "formations": [Series(name, partial(set_pieces.formations, game), TOUGHNESSES, EVEN, [*FORMATIONS[game]])],
    }.get(suite, [])
    if not bestiary or game != "vagabond" or suite not in ("published", "typical"):
        return ours
    # The names that are drawn depend on all that there are, so another bestiary has other fights.
    name = f"{suite} {zlib.crc32(json.dumps(list(bestiary)).encode()):08x}"
    make, goal = (published.even, EVEN) if suite == "published" else (published.typical, ON_BUDGET)
    return [*ours, Series(name, partial(make, bestiary), COUNTS, goal, ("published",))]


def read_settings(path: Path | None) -> dict[str, Settings]:
    return json.loads(path.read_text("utf-8")) if path and path.exists() else {}


def save_settings(path: Path, series: Series, known: Settings) -> None:
    in_order = dict(sorted(known.items(), key=lambda pair: int(pair[0])))
    lines = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in (read_settings(path) | {series.name: in_order}).items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def add_published_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--published", nargs="+", type=Path, default=[], metavar="FOLDER", help="Foundry's creatures")
    parser.add_argument("--cache", type=Path, help="a file that keeps the line-ups, once they are balanced")


def add_arguments(parser: argparse.ArgumentParser, suite: str = "even", count: int = FIGHTS_A_HALF) -> None:
    parser.add_argument("--suite", choices=SUITES, default=suite)
    parser.add_argument("--half", choices=HALVES, default="report")
    parser.add_argument("--fights", type=int, default=count, help="how many, of generated and of published foes each")
    parser.add_argument("--kind", nargs="+", help="only the fights of these kinds")
    add_published_arguments(parser)


def bestiary_from(parser: argparse.ArgumentParser, given: argparse.Namespace) -> Bestiary:
    bestiary = published.read_bestiary(given.published)
    if given.published and not bestiary:
        parser.error("those folders hold no creatures")
    return bestiary


def chosen(parser: argparse.ArgumentParser, given: argparse.Namespace, game: str = GAMES[0]) -> list[Fight]:
    """The fights that the arguments ask for."""
    found: list[Fight] = []
    for series in series_of(given.suite, game, bestiary_from(parser, given)):
        stored = read_settings(given.cache).get(series.name, {}) | read_settings(OURS).get(series.name, {})
        known = dict(stored)
        found += islice(series.balanced(given.half, known), max(given.fights, 0))
        if given.cache and known != stored:
            save_settings(given.cache, series, known)
    found = [fight for fight in found if not given.kind or fight.kind in given.kind]
    if not found:
        parser.error("there are no such fights. Published ones are Vagabond's, and need --published FOLDER")
    return found
