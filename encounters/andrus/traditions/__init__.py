"""Andrus's magic: the traditions, their powers and their cost."""
