"""Look-ahead, and the people it serves."""
