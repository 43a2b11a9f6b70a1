"""How hard the mastermind thinks."""

from dataclasses import dataclass

DEFAULT_SECONDS = 0.8


@dataclass(frozen=True)
class Effort:
    """For one group's turn. With `rollouts` the clock is ignored, and a seed repeats exactly."""

    seconds: float = DEFAULT_SECONDS
    rollouts: int | None = None
