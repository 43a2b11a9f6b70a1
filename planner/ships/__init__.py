"""Ship against ship: the captain, and engagements planned, played and simulated."""
