"""Vagabond in an encounter file."""
