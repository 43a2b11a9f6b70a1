"""From a Hero's stat block to the engine's."""
