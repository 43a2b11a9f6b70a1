"""Traits, riders and Spell effects: each is a trigger, requirements and effects."""
