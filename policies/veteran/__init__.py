"""The `veteran` policy: our best play with no look-ahead."""
