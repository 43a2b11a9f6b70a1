"""Policies against each other, on generated fights and paired dice."""
