"""Universal VTT maps: a file, to a Drawing, to Terrain. Only tracing one imports shapely."""

MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")


def is_map_name(name: str) -> bool:
    return name.strip().lower().endswith(MAP_SUFFIXES)
