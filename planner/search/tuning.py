"""The search's weights, and switches for measuring what each of its parts adds."""

from dataclasses import dataclass
from typing import final


@final
@dataclass(frozen=True)
class Tuning:
    horizon: int = 4
    """The rounds that a rollout plays after the one that it starts in."""
    careless_one_in: int = 4
    """How often the other side is modelled as `book`, not as `veteran`."""
    decisiveness: float = 2.0
    """How sharply the stronger side is taken to win a fight that a rollout left unfinished."""
    draw: float = 0.25
    round_cost: float = 0.01
    """What each round takes off a win, so that foes do not stall."""
    harm_dealt: float = 0.15
    harm_taken: float = 0.05
    """Harm counts besides victory, so that a side still fights well when the end is not in doubt."""
    variations: int = 32
    """Plans that differ from the veteran's in one unit's order."""
    endgame: bool = True
    solver: bool = True
    formations: bool = True
    """They need the solver."""
    incumbent: float = 0.005
    """What is added to the score of a formation that the group is already in, so that it is not dropped on a whim."""
