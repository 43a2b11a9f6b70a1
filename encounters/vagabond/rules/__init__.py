"""Vagabond's rules, a file for each topic."""
