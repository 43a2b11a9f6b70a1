"""Andrus's rules for characters, a file for each topic."""
