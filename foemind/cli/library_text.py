"""The results of `import` and `list`, as text."""

from collections import Counter

from rich.cells import cell_len
from rich.console import RenderableType

from foemind.cli.reports import left_out, map_lines
from foemind.cli.terminal import plain, show
from foemind.library import KEPT, Imported, Library, ListedCreature
from planner.text.english import count_of

IN_FULL = 12
"""An import of more creatures than this gives their number, and not a line for each."""
NAME_WIDTH = 36


def show_imported(result: Imported) -> None:
    blocks: list[RenderableType] = []
    is_short = len(result.creatures) <= IN_FULL
    for one in result.creatures:
        if is_short or one.warnings:
            blocks.append(plain(f"{one.name} ({one.ruleset}): {one.status}", "bold"))
        if is_short:
            blocks += (plain(f"  Not played: {rule}", "yellow") for rule in one.unmodelled)
        told = one.unmodelled if is_short else ()
        blocks += (plain(f"  Warning: {warning}", "yellow") for warning in one.warnings if warning not in told)
    blocks += [*map_lines(result.maps), *left_out(result.unread, result.skipped)]
    statuses = Counter(one.status.replace(KEPT, "left as you edited") for one in result.creatures)
    if statuses:
        outcomes = ", ".join(f"{many:,} {status}" for status, many in statuses.items())
        blocks.append(plain(f"{count_of(len(result.creatures), 'creature')}: {outcomes}."))
    partly = sum(bool(one.unmodelled) for one in result.creatures)
    if partly and not is_short:
        blocks.append(plain(f"{partly:,} with rules that are not played: foemind check shows them."))
    if result.maps:
        blocks.append(plain(f"{count_of(len(result.maps), 'map')} imported."))
    show(*blocks)


def show_library(result: Library, is_filtered: bool) -> None:
    """Rows are padded here, as a table of thousands takes rich many seconds to lay out."""
    blocks: list[RenderableType] = []
    if result.creatures:
        rows = [("Name", "Game", "Type", "TL", "HP", "Armor", "Speed", ""), *map(_row, result.creatures)]
        widths = [min(max(map(cell_len, column)), NAME_WIDTH) for column in zip(*rows, strict=True)]
        for position, row in enumerate(rows):
            gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            cells = (
                gap + cell if 3 <= at < 7 else cell + gap for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
            )
            blocks.append(plain("  ".join(cells).rstrip(), "" if position else "bold"))
    blocks += [*map_lines(result.maps, with_notes=False), *left_out((), result.skipped)]
    if result.creatures or result.maps:
        maps = f" and {count_of(len(result.maps), 'map')}" if result.maps else ""
        total = f"{count_of(len(result.creatures), 'creature')}{maps}."
    else:
        total = "Nothing matches." if is_filtered else "Your library is empty. Fill it with foemind import."
        total += " --all includes the built-in creatures."
    show(*blocks, plain(total))


def _row(one: ListedCreature) -> tuple[str, ...]:
    notes = [
        *([] if one.source == "imported" else [one.source]),
        *(f"hides {name}" for name in one.hides),
        *([f"{len(one.unmodelled)} not played"] if one.unmodelled else []),
        *([count_of(len(one.warnings), "warning")] if one.warnings else []),
    ]
    level = "" if one.threat_level is None else f"{one.threat_level:g}"
    numbers = map(str, (one.hp, one.armor, one.speed))
    return (one.name, one.ruleset, ", ".join(one.kinds), level, *numbers, "; ".join(notes))
