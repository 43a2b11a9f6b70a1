"""What both games share: dice, board, state, orders, events and the Ruleset interface."""
