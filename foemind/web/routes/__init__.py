"""The routes for fights under way, a file for each topic."""
