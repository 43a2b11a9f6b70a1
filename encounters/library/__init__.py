"""Our own creatures, heroes and encounters, as YAML."""
