"""A run of fights, with wounds and spent resources carried from one to the next."""
