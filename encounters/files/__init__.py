"""The encounter file, and a reader for each outside format."""
