"""Reading pasted stat blocks. `reader` is the way in."""
