"""The Andrus rule set, a file for each topic."""
