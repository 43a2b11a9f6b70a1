"""Where a fight takes place, and how to get across it."""
