"""Plans, orders and events in words."""
