"""Which doctrine a group of foes gets when its file names none."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from encounters.core.creature import Creature
from encounters.files.game import Game

_PACK = 3
"""This many beasts of one kind hunt together."""
_SOLITARY_HP = 20


def fitting_doctrine(game: Game, members: Sequence[tuple[Creature, BaseModel]], leader: Creature | None) -> str:
    """The leader's, if the group names one; else the one that suits most of its HP. Each member has its stat block."""
    numbers = Counter(creature for creature, _ in members)
    votes: Counter[str] = Counter()
    thinkers = 0
    for creature, block in members:
        name = game.temperament(creature, block)
        if name == "beast" and numbers[creature] >= _PACK and creature.hp < _SOLITARY_HP:
            name = "pack"
        if creature is leader and name != "beast":
            return name
        votes[name] += creature.hp
        thinkers += name not in ("beast", "pack", "mindless")
    if 2 * thinkers > len(members):
        del votes["beast"]  # One big brute does not make animals of the band that keeps it.
    return votes.most_common(1)[0][0]
