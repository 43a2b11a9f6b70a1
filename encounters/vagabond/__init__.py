"""Vagabond: d20 Checks, turns by Group, and Morale. A file for each topic of the rules."""
