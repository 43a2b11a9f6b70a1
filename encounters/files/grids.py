"""The `map` key as Terrain."""

import re

from encounters.core.grid import find_square, square_name
from encounters.core.terrain import TERRAINS, WALL
from encounters.files.document import Part
from encounters.files.fields import quote
from encounters.files.schema import DoorKeys, Ground, MapKeys
from encounters.maps.graph import MAX_SQUARES, Pair, Terrain

MAX_LEVEL_SQUARES = 5000

_SYMBOLS = {".": "floor", "#": "wall", ":": "difficult", "~": "water"}
_SPACED = re.compile(r"\S(\s+\S)+")


def read_terrain(part: Part, long_diagonals: bool) -> Terrain | None:
    """None if the squares themselves are in doubt."""
    keys = part.salvage(MapKeys)
    if keys is None:
        return None
    if keys.file is not None:
        part["file"].fault('map files are not read yet. Draw the map under "grid"')
        return None
    legend = _legend(part["legend"], keys)
    rows = _rows(part["grid"], keeps_spaces=" " in legend)
    if rows is None:
        return None
    squares = [legend.get(symbol) for row in rows for symbol in row.text]
    unknown: set[str] = set()
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row.text):
            if symbol not in legend and symbol not in unknown:
                unknown.add(symbol)
                known = " ".join(legend)
                row.fault(
                    f'unknown map character "{symbol}" at {square_name(x, y)}. Use {known}, or add it to "legend"'
                )
    kinds = [0 if ground is None else TERRAINS.index(ground.terrain) for ground in squares]
    heights = [0 if ground is None else ground.height for ground in squares]
    size = len(rows[0].text), len(rows)
    exits = None if keys.exits is None else _exits(part["exits"], keys.exits, size, kinds)
    walls = _walls(part["walls"], keys.walls, size)
    doors = _doors(part["doors"], keys.doors, size, kinds)
    walls = (walls - doors.keys()) | {pair for pair, is_open in doors.items() if not is_open}
    holds = {square: ground.hold for square, ground in enumerate(squares) if ground and ground.hold}
    lofts = {square: ground.aloft for square, ground in enumerate(squares) if ground and ground.aloft}
    if len(holds) + len(lofts) > MAX_LEVEL_SQUARES:
        part["grid"].fault(f"at most {MAX_LEVEL_SQUARES} squares can have a hold under them or rigging over them")
        return None
    return Terrain(
        *size,
        kinds,
        heights,
        frozenset(walls),
        exits=exits,
        long_diagonals=long_diagonals,
        holds=holds,
        lofts=lofts,
        doors=doors,
    )


class _Row:
    def __init__(self, text: str, part: Part, line: int | None = None) -> None:
        self.text = text
        self._part = part
        self._line = line

    def fault(self, cause: str) -> None:
        self._part.fault(cause, self._line)


def _legend(part: Part, keys: MapKeys) -> dict[str, Ground]:
    legend = {symbol: Ground(terrain=name) for symbol, name in _SYMBOLS.items()}
    for symbol in keys.legend:
        if len(symbol) == 1:
            legend[symbol] = part[symbol].validate(Ground) or Ground()
        else:
            part[symbol].fault(f"a key of the legend is one character, not {quote(symbol)}")
    return legend


def _rows(part: Part, keeps_spaces: bool) -> list[_Row] | None:
    if isinstance(part.value, str):
        rows = [_Row(text, part, line) for line, text in enumerate(part.value.splitlines())]
    elif isinstance(part.value, list):
        rows = [_Row(str(text), part[index]) for index, text in enumerate(part.value)]
        for row, text in zip(rows, part.value, strict=True):
            if not isinstance(text, str | int | float):
                row.fault('a row of the grid is text. Put it in quotes, like "#..~"')
                return None
    else:
        rows = []
    for row in rows:
        row.text = row.text if keeps_spaces else row.text.strip()
    rows = [row for row in rows if row.text]
    if not rows:
        part.fault('the map needs a "grid": write "grid: |", then its rows of characters, indented')
        return None
    if not keeps_spaces and all(_SPACED.fullmatch(row.text) for row in rows):
        for row in rows:
            row.text = "".join(row.text.split())
    widths = [len(row.text) for row in rows]
    if max(widths) > MAX_SQUARES or len(rows) > MAX_SQUARES:
        part.fault(f"the map is {max(widths)} x {len(rows)} squares, and the limit is {MAX_SQUARES} x {MAX_SQUARES}")
        return None
    if len(rows) == 1 and not keeps_spaces and " " in rows[0].text:
        part.fault('the rows of the grid have run together. Write "grid: |" above them')
        return None
    usual = max(widths, key=widths.count)
    for y, row in enumerate(rows):
        if len(row.text) != usual:
            row.fault(
                f"row {y + 1} of the grid has {len(row.text)} squares, and row {widths.index(usual) + 1} has {usual}"
            )
    return rows if len(set(widths)) == 1 else None


def _square(part: Part, name: str, size: tuple[int, int]) -> int | None:
    try:
        x, y = find_square(name, *size)
    except ValueError as error:
        part.fault(str(error))
        return None
    return y * size[0] + x


def _exits(part: Part, names: list[str], size: tuple[int, int], kinds: list[int]) -> list[int]:
    exits = []
    for index, name in enumerate(names):
        square = _square(part[index], name, size)
        if square is not None and kinds[square] == WALL:
            part[index].fault(f"the exit {name} is in a wall")
        elif square is not None:
            exits.append(square)
    return list(dict.fromkeys(exits))


def _walls(part: Part, pairs: list[tuple[str, str]], size: tuple[int, int]) -> set[Pair]:
    walls = (_pair(part[index], names, size, "a thin wall") for index, names in enumerate(pairs))
    return {wall for wall in walls if wall is not None}


def _doors(part: Part, given: list[DoorKeys], size: tuple[int, int], kinds: list[int]) -> dict[Pair, bool]:
    doors: dict[Pair, bool] = {}
    for index, door in enumerate(given):
        pair = _pair(part[index], door.between, size, "a door")
        if pair in doors:
            part[index].fault(f"there is already a door between {' and '.join(door.between)}")
        elif pair is not None and any(kinds[square] == WALL for square in pair):
            part[index].fault(f"the door between {' and '.join(door.between)} opens on a wall")
        elif pair is not None:
            doors[pair] = door.open
    return doors


def _pair(part: Part, names: tuple[str, str], size: tuple[int, int], what: str) -> Pair | None:
    first, second = (_square(part, name, size) for name in names)
    if first is None or second is None:
        return None
    if abs(first % size[0] - second % size[0]) + abs(first // size[0] - second // size[0]) == 1:
        return Pair((first, second))
    part.fault(f"{what} parts two squares that share a side, and {' and '.join(names)} do not")
    return None
