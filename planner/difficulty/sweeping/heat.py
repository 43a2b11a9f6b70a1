"""A sweep laid out as a heat map, for the terminal and for a page."""

from collections.abc import Callable
from dataclasses import dataclass

from planner.difficulty.report.figures import percent
from planner.difficulty.report.pages import render
from planner.difficulty.sweeping.results import Sweep, SweepRow
from planner.difficulty.verdicts import UNCLEAR, UNKNOWN, VERDICTS
from planner.wording import count_of

COLOURS = dict(zip(VERDICTS, ("#a6cee9", "#e0f3f8", "#fee090", "#fc9d63", "#b2182b"), strict=True))
COLOURS |= {UNKNOWN: "#cccccc", UNCLEAR: "#ffffff"}
INKS = {verdict: "#ffffff" if verdict == VERDICTS[-1] else "#000000" for verdict in COLOURS}

_AXES: dict[str, Callable[[SweepRow], str]] = {
    "Creature": lambda row: row.creature,
    "Count": lambda row: f"x{row.count}",
    "Party": lambda row: row.party,
    "Level": lambda row: "" if row.level is None else f"Level {row.level}",
    "Map": lambda row: row.map,
    "Policies": lambda row: f"{row.heroes} vs {row.foes}",
}
_ACROSS = ("Level", "Count", "Party", "Map", "Policies")


@dataclass(frozen=True)
class HeatMap:
    fixed: list[str]
    """What is the same in every cell."""
    down: list[str]
    """The axes that name a line."""
    across: list[str]
    """A heading for each column."""
    lines: dict[tuple[str, ...], list[SweepRow | None]]


def heat_map(sweep: Sweep) -> HeatMap:
    """Levels go across if they vary, or else the first other axis that does. The rest go down."""
    values = {axis: list(dict.fromkeys(map(label, sweep.results))) for axis, label in _AXES.items()}
    across = next((axis for axis in _ACROSS if len(values[axis]) > 1), "Count")
    down = [axis for axis in _AXES if axis != across and (len(values[axis]) > 1 or axis == "Creature")]
    columns = {value: position for position, value in enumerate(values[across])}
    lines: dict[tuple[str, ...], list[SweepRow | None]] = {}
    for row in sweep.results:
        line = lines.setdefault(tuple(_AXES[axis](row) for axis in down), [None] * len(columns))
        line[columns[_AXES[across](row)]] = row
    fixed = [
        f"{axis}: {value.removeprefix('Level ') if axis == 'Level' else value}"
        for axis in _AXES
        if axis not in (across, *down)
        for value in values[axis]
        if value
    ]
    return HeatMap(fixed, down, list(columns), lines)


def caption(sweep: Sweep) -> str:
    widest = max((high - low for row in sweep.results for low, high in (row.interval, row.death_interval)), default=1)
    return (
        "Each cell: the heroes' wins, and in brackets the fights in which a hero dies. "
        f"{count_of(sweep.fights, 'fight')} a cell, seed {sweep.seed}. "
        f"The widest 95% interval is ±{widest * 50:.1f} points."
    )


def causes(heat: HeatMap) -> list[str]:
    """A line for each cell whose verdict is unknown."""
    return [
        f"{', '.join(filter(None, (*labels, heading)))}: {row.cause}"
        for labels, line in heat.lines.items()
        for heading, row in zip(heat.across, line, strict=True)
        if row is not None and row.cause
    ]


def shortfall(sweep: Sweep) -> str:
    whole = sum(row.fights == sweep.fights for row in sweep.results)
    return f"Interrupted with {whole:,} of {sweep.cells:,} cells finished. Run the same command to go on."


def sweep_page(sweep: Sweep) -> str:
    heat = heat_map(sweep)
    return render(
        "sweep.html",
        sweep=sweep,
        heat=heat,
        causes=causes(heat),
        caption=caption(sweep),
        shortfall=shortfall(sweep),
        colours=COLOURS,
        inks=INKS,
        percent=percent,
    )
