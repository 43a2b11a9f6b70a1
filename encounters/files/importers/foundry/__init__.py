"""Creatures from Foundry's Vagabond system."""
