"""A rough measure of an encounter, made before any dice are rolled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Budget:
    foes: float
    heroes: float
    share: float
    """The foes' total over the heroes'."""
    verdict: str
    """Empty where the game gives no scale."""
    text: str
