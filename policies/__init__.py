"""Quick choices, with no look-ahead."""
