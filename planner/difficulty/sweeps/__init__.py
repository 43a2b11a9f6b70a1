"""Playing a grid of fights."""
