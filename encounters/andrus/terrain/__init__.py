"""What the ground and the sea do in Andrus."""
