"""Effects that only enemies have."""

from typing import final

from librt.vecs import vec

from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.harm import WITHERED
from encounters.vagabond.traits import Effect, Mark, Occasion


@final
class Wither(Effect):
    """The damage just dealt also comes off the Maximum HP of a recipient that is Withered. The mark keeps the count."""

    def apply(self, fight: Fight, owner: Being, recipient: Being, occasion: Occasion) -> None:
        mark = recipient.mark(WITHERED)
        if mark is not None:
            deeper = mark.with_left(mark.left + occasion.amount)
            recipient.marks = vec[Mark]([deeper if one is mark else one for one in recipient.marks])

    def sway(self) -> float:
        return 0.1
