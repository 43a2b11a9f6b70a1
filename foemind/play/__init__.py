"""A fight at the table, with no HTTP in it."""
