"""Readers of outside formats. Each gives stat blocks or maps in our own format."""
