"""The tactics card, and the fights that it is learnt from."""
