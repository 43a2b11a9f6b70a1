"""Racing challengers against the best plan so far, on the same dice, until it is plain which is better."""

from dataclasses import dataclass, field
from itertools import count
from math import ceil, inf, log2, sqrt

from encounters.core.state import State
from planner.search.effort import SearchBudget
from planner.search.rollouts import Rollouts
from planner.workers import ForkedWorkers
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


Stage = tuple[list[int], list[frozenset[int]], float, int]
"""Which drafts are left, the streams that each has had, the share of the budget to stop at, and how many play."""


class Race:
    """Every race of one search draws on the same streams, so a draft's earlier rollouts count again."""

    def __init__(
        self, rollouts: Rollouts, state: State, side: int, stream: int, budget: SearchBudget, settings: SearchSettings
    ) -> None:
        self._rollouts, self._state, self._side, self._stream = rollouts, state, side, stream
        self._budget, self._settings = budget, settings
        self._drafts: list[Draft] = []

    def run(self, champion: Draft, challengers: list[Draft], share: float) -> list[Draft]:
        """All of them, best first, found by the time that `share` of the budget is spent."""
        budget, drafts = self._budget, [champion, *challengers]
        self._drafts = drafts
        left, beaten = list(challengers), list[Draft]()
        stages = ceil(log2(len(left))) + 1 if left else 0
        helpers = budget.extra_workers() if stages else 0
        with ForkedWorkers(helpers, self._play) as workers:
            for number in range(stages):
                playing = [champion, *left]
                until = budget.spent() + (share - budget.spent()) / (stages - number)
                had = [frozenset(draft.scores) for draft in playing]
                stage = [drafts.index(draft) for draft in playing], had, until, 1 + helpers
                workers.start(stage)
                results = [self._play(0, stage), *workers.results()]
                for number_played, result in enumerate(results):
                    for draft, scores in zip(playing, result, strict=True):
                        draft.scores |= scores
                        budget.rollouts += len(scores) if number_played else 0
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

    def _play(self, worker: int, stage: Stage) -> list[dict[int, float]]:
        """The new scores of each draft. Workers take the streams in turn."""
        numbers, had, until, workers = stage
        budget, found = self._budget, [dict[int, float]() for _ in numbers]
        for stream in count(self._stream + worker, workers):
            due = [place for place, streams in enumerate(had) if stream not in streams]
            if not budget.allows_rollouts(len(due), until):
                break
            for place in due:
                score = self._rollouts.score(self._state, self._side, self._drafts[numbers[place]].plan, stream)
                if budget.is_late():
                    return found
                found[place][stream] = score
                budget.rollouts += 1
        return found
