"""Ship against ship, and boarding."""
