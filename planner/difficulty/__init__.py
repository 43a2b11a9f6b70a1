"""How hard a fight is."""
