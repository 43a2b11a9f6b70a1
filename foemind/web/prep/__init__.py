"""Before a fight: the party, the library, the builder and its ratings."""
