"""Fights on disk: the journal, and a position by name. The table writes them, and every command can read one."""
