"""Findings as a web page or a spreadsheet."""
