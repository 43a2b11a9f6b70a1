"""The map file, or the map in the user's library, that an encounter names."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from encounters.files.confinement import OUTSIDE, named_file
from encounters.files.document import Part
from encounters.files.errors import InputError
from encounters.files.fields import likely, quote
from encounters.files.schema import MapKeys
from encounters.files.uvtt import is_map_name
from encounters.files.uvtt.drawing import Drawing, map_bytes, read_map
from encounters.files.uvtt.store import find_map, remember_picture, stored_drawing, stored_maps
from encounters.maps.graph import Terrain


def imported_map(root: Part, imports: list[str]) -> Part:
    """The `map` key. If that has no squares of its own, they come from the map under `import`."""
    part = root["map"]
    indexes = [imports.index(name) for name in dict.fromkeys(imports) if is_map_name(name)]
    keys = {} if part.value is None else part.value
    if not indexes or not isinstance(keys, dict) or part["file"].value:
        return part
    if part["grid"].value:
        cause = '"import" names a map, and "map" has a grid. Leave one out, or lay the grid over it with "file"'
        root["import"][indexes[0]].fault(cause)
        return part
    if len(indexes) > 1:
        root["import"][indexes[1]].fault('"import" names more than one map. Choose one with "map: {file: ...}"')
    path = part.path if keys else root["import"][indexes[0]].path
    return Part(root.document, path, {**keys, "file": imports[indexes[0]]})


def named_map(part: Part, keys: MapKeys) -> Terrain | None:
    """`part` is the `file` key. None once the problem is noted."""
    try:
        found = _find(part, (keys.file or "").strip())
        if found is None:
            return None
        from encounters.files.uvtt.tracing import trace

        origin, drawing, picture = found
        terrain = replace(trace(origin, drawing, frozenset(keys.ignore)).terrain, picture=picture)
    except InputError as error:
        part.fault(f"cannot read the map {quote(keys.file)}")
        for problem in error.problems:
            part.document.add(problem)
        return None
    if keys.portals is None:
        return terrain
    doors = {pair: is_open for pair, is_open in terrain.doors.items() if pair not in terrain.unsure}
    if keys.portals == "windows":
        return replace(terrain, windows=terrain.unsure, doors=doors, unsure=frozenset())
    doors |= dict.fromkeys(sorted(terrain.unsure, key=sorted), True)
    return replace(terrain, windows=frozenset(), doors=doors, unsure=frozenset())


def _find(part: Part, name: str) -> tuple[str, Drawing, str] | None:
    path = named_file(Path(part.document.origin).parent, name)
    if path is not None and os.path.isfile(path):
        found = path.stat()
        drawing, picture = _read(path, found.st_ino, found.st_mtime_ns, found.st_size)
        remember_picture(picture, path)
        return str(path), drawing, picture
    stored = find_map(name)
    if stored is not None:
        return stored.name, stored_drawing(stored), stored.picture
    if path is None:
        part.fault(f"cannot read the map {quote(name)}: {OUTSIDE}")
        return None
    siblings = os.listdir(path.parent) if os.path.isdir(path.parent) and os.access(path.parent, os.R_OK) else []
    hint = likely(path.name, [*filter(is_map_name, siblings), *(one.name for one in stored_maps())])
    part.fault(f"there is no map file at {path}, and no map called {quote(name)} in your library{hint}")
    return None


@lru_cache(maxsize=4)
def _read(path: Path, *stamp: int) -> tuple[Drawing, str]:
    """Tuning reads one encounter many times over."""
    file = read_map(str(path), map_bytes(path))
    return file.drawing, file.picture
