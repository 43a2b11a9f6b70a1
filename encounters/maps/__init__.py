"""Terrain, to a networkx graph, to a packed board."""
