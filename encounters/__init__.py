"""What can happen in a fight. Nothing here knows any tactics."""
