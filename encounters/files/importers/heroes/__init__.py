"""Reading Heroes that other tools have saved. `reader` is the way in."""
