"""Racing challengers against the best plan so far, on the same dice, until it is plain which is better."""

from dataclasses import dataclass, field
from math import ceil, inf, log2, sqrt

from encounters.core.state import State
from planner.search.effort import SearchBudget
from planner.search.sharing import Scores, SharedRollouts
from policies.policy import Plan
from policies.weights import SearchSettings

_LEAST_PAIRS = 8
"""With fewer rollouts in common, two plans cannot be told apart."""
_HOPELESS = 2.5
"""A challenger that is this many standard errors behind is dropped at once."""
_LEAST_ERROR = 0.3
"""Divided by the number of rollouts. A few that happen to agree may hide a rare, large difference."""


@dataclass(eq=False)
class Draft:
    """A plan under trial."""

    name: str
    plan: Plan
    odd: frozenset[int] = frozenset()
    """The units whose orders would make a GM ask why."""
    cost: float = 0.0
    """What it must gain over the natural plan to be worth the GM's time."""
    scores: dict[int, float] = field(default_factory=dict)
    """By stream of dice."""

    def lead_over(self, other: "Draft") -> tuple[float, float]:
        """How much better it has done on the dice that both have had, costs counted, and the standard error of that."""
        theirs = other.scores
        gaps = [score - theirs[stream] for stream, score in self.scores.items() if stream in theirs]
        if len(gaps) < _LEAST_PAIRS:
            return other.cost - self.cost, inf
        mean = sum(gaps) / len(gaps)
        variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
        return mean + other.cost - self.cost, max(sqrt(variance / len(gaps)), _LEAST_ERROR / len(gaps))


class Race:
    """Every race of one search draws on the same streams, so a draft's earlier rollouts count again."""

    def __init__(
        self,
        rollouts: SharedRollouts,
        state: State,
        side: int,
        stream: int,
        budget: SearchBudget,
        settings: SearchSettings,
    ) -> None:
        self._rollouts, self._state, self._side, self._stream = rollouts, state, side, stream
        self._budget, self._settings = budget, settings

    def run(self, champion: Draft, challengers: list[Draft], share: float) -> list[Draft]:
        """All of them, best first, found by the time that `share` of the budget is spent."""
        budget = self._budget
        left, beaten = list(challengers), list[Draft]()
        stages = ceil(log2(len(left))) + 1 if left else 0
        for number in range(stages):
            self._play([champion, *left], budget.spent() + (share - budget.spent()) / (stages - number))
            leads = {draft: draft.lead_over(champion) for draft in left}
            left.sort(key=lambda draft: -leads[draft][0])
            hopeful = [draft for draft in left if leads[draft][0] + _HOPELESS * leads[draft][1] > 0]
            kept = hopeful[: (len(left) + 1) // 2]
            beaten[:0] = [draft for draft in left if draft not in kept]
            left = kept
            if not left:
                break
        if left and self._replaces(left[0], champion):
            return [left[0], champion, *left[1:], *beaten]
        return [champion, *left, *beaten]

    def _replaces(self, challenger: Draft, champion: Draft) -> bool:
        """The burden of proof is on the odder of the two."""
        lead, error = challenger.lead_over(champion)
        odder = (len(challenger.odd) > len(champion.odd)) - (len(challenger.odd) < len(champion.odd))
        return error < inf and lead > (self._settings.proof + odder * self._settings.proof_if_odd) * error

    def _play(self, drafts: list[Draft], until: float) -> None:
        """Add to their scores until that share of the budget is spent."""
        plans, had = [draft.plan for draft in drafts], [frozenset(draft.scores) for draft in drafts]
        for part in self._rollouts.play(Scores(self._side, plans, self._budget, until, self._stream, had), self._state):
            for draft, scores in zip(drafts, part, strict=True):
                draft.scores |= scores
