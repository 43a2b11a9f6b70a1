"""The commands: options in, text or JSON out."""
