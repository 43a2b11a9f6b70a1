"""One reader for each part of an encounter file."""
