"""The user's data folder, and the creatures and maps that are kept in it."""
