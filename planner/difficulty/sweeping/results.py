"""What a sweep found. Shares run from 0 to 1, and every interval is at 95%."""

from dataclasses import dataclass

from planner.difficulty.findings import figures_of
from planner.difficulty.intervals import Interval
from planner.difficulty.report.spreadsheet import csv_text
from planner.difficulty.sweeping.grid import Cell
from planner.difficulty.totals import Tally


@dataclass(frozen=True)
class SweepRow:
    creature: str
    count: int
    party: str
    level: int | None
    map: str
    heroes: str
    foes: str
    fights: int
    verdict: str
    heroes_win: float
    interval: Interval
    foes_win: float
    draw: float
    someone_dies: float
    death_interval: Interval
    hero_deaths: float
    rounds: float
    cause: str | None


@dataclass(frozen=True)
class Sweep:
    name: str
    ruleset: str
    seed: int
    cells: int
    fights: int
    """For each cell."""
    results: tuple[SweepRow, ...]
    """In the grid's order. After an interruption, some cells have fewer fights or no row."""
    played: int
    resumed: int
    """How many fights were played now, and how many were kept from an earlier run."""
    unmodelled: dict[str, tuple[str, ...]]
    skipped: tuple[str, ...]
    """Imported files that could not be read, and so were not swept."""
    interrupted: bool


def row_of(cell: Cell, tally: Tally) -> SweepRow:
    return SweepRow(
        creature=cell.foe.name,
        count=cell.number,
        party=cell.party.name,
        level=cell.level,
        map=cell.ground.name,
        heroes=cell.pairing.heroes,
        foes=cell.pairing.foes,
        **figures_of(tally),
    )


HEADER = (
    "creature", "count", "party", "level", "map", "heroes", "foes", "fights", "verdict", "heroes_win", "heroes_win_low",
    "heroes_win_high", "foes_win", "draw", "someone_dies", "someone_dies_low", "someone_dies_high", "hero_deaths",
    "rounds", "cause",
)  # fmt: skip


def sweep_csv(sweep: Sweep) -> str:
    def cells(row: SweepRow) -> list[object]:
        flat = (one for value in vars(row).values() for one in (value if isinstance(value, tuple) else [value]))
        return [round(one, 6) if isinstance(one, float) else one for one in flat]

    return csv_text(HEADER, map(cells, sweep.results))
