"""A sweep's heat map, in a terminal."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from foemind.cli.terminal import plain, show, width
from planner.difficulty.sweeps.results import (
    COLOURS,
    INKS,
    HeatMap,
    Sweep,
    SweepRow,
    caption,
    causes,
    heat_map,
    shortfall,
)
from planner.difficulty.verdicts import UNKNOWN
from planner.text.english import count_of, percent

_CELL = len(" 100% (100%) ")
_MOST_NAMED = 12


def show_sweep(sweep: Sweep) -> None:
    heat = heat_map(sweep)
    lines = [plain(sweep.name, "bold")]
    if sweep.results:
        key = Text(" ").join(Text(f" {verdict} ", _style(verdict)) for verdict in COLOURS)
        lines += [plain(". ".join(heat.fixed))] if heat.fixed else []
        lines += [*_tables(heat), Text(), key, plain(caption(sweep))]
    unknown = causes(heat)
    lines += (plain(f"Unknown, {cause}") for cause in unknown[:_MOST_NAMED])
    if len(unknown) > _MOST_NAMED:
        lines.append(plain(f"...and {len(unknown) - _MOST_NAMED} more, which --report and --json list."))
    lines += [plain(f"Not played, {name}: {'; '.join(rules)}") for name, rules in sweep.unmodelled.items()][
        :_MOST_NAMED
    ]
    if len(sweep.unmodelled) > _MOST_NAMED:
        lines.append(plain(f"...and {len(sweep.unmodelled) - _MOST_NAMED} more, which --report and --json list."))
    lines += (plain(f"Skipped {file}") for file in sweep.skipped)
    if sweep.resumed:
        kept = count_of(sweep.resumed, "fight was", "fights were")
        lines.append(plain(f"{kept} kept from an earlier run, and {sweep.played:,} played now."))
    if sweep.interrupted:
        lines.append(plain(shortfall(sweep), "bold"))
    show(Text("\n", overflow="fold").join(lines))


def _tables(heat: HeatMap) -> Iterator[Text]:
    """Columns that do not fit go in another table, below."""
    labels = [[plain(label) for label in line] for line in (heat.down, *heat.lines)]
    widths = [max(label.cell_len for label in column) + 2 for column in zip(*labels, strict=True)]
    stubs = [Text().join(map(_padded, line, widths)) for line in labels]
    each = max(_CELL, *(cell_len(plain(heading).plain) + 2 for heading in heat.across))
    room = max((width() - sum(widths)) // each, 1)
    for start in range(0, len(heat.across), room):
        yield Text()
        headings = (_padded(plain(f"{heading} "), each, "right") for heading in heat.across[start : start + room])
        yield Text.assemble(stubs[0], *headings, style="bold")
        for stub, line in zip(stubs[1:], heat.lines.values(), strict=True):
            yield Text.assemble(stub, *(_cell(row, each) for row in line[start : start + room]))


def _cell(row: SweepRow | None, size: int) -> Text:
    if row is None:
        return Text(" " * size)
    figures = f"{percent(row.heroes_win, 0)} {f'({percent(row.someone_dies, 0)})':>6} "
    return Text((f"{row.verdict} " if row.verdict == UNKNOWN else figures).rjust(size), _style(row.verdict))


def _padded(text: Text, size: int, side: str = "left") -> Text:
    gap = " " * (size - text.cell_len)
    return Text.assemble(text, gap) if side == "left" else Text.assemble(gap, text)


def _style(verdict: str) -> str:
    return f"{INKS[verdict]} on {COLOURS[verdict]}"
