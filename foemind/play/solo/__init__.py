"""A solo fight: the player gives the heroes their orders, and the computer does the rest."""
