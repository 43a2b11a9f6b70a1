"""Universal VTT maps: a file, to a Drawing, to Terrain. Only tracing one imports shapely."""
