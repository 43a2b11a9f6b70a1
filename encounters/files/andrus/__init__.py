"""Andrus in an encounter file."""
