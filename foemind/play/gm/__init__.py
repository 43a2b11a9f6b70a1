"""A GM's fight: the foes' card, the table's rolls, and how it ends."""
