"""Sequential halving: every draft on the same dice, and the worse half dropped after each stage."""

from math import ceil, log2

from encounters.core.state import State
from planner.search.crew import STREAMS_APART, Crew
from planner.search.effort import Budget
from planner.search.rollouts import Draft, Rollouts

Stage = tuple[list[int], float]
"""Which drafts are left, and the share of the budget at which to stop."""
Scores = list[tuple[float, int]]
"""For each of those, a total and its number of rollouts."""


class Halving:
    def __init__(
        self, rollouts: Rollouts, state: State, side: int, field: list[Draft], stream: int, budget: Budget
    ) -> None:
        self._rollouts, self._state, self._side, self._field = rollouts, state, side, field
        self._stream, self._budget = stream, budget

    def run(self, share: float) -> tuple[Draft, list[Draft]]:
        """The best draft and then the others, best first, found within a share of the budget."""
        field, budget = self._field, self._budget
        left, stages = list(range(len(field))), ceil(log2(len(field)))
        beaten: list[int] = []
        with Crew(budget.hands() if stages else 0, self._play) as crew:
            for number in range(stages):
                stage = left, budget.spent() + (share - budget.spent()) / (stages - number)
                crew.start(stage)
                self._play(0, stage)
                for scores in crew.results():
                    for index, (total, tries) in zip(left, scores, strict=True):
                        field[index].total += total
                        field[index].tries += tries
                        budget.rollouts += tries
                left.sort(key=lambda index: -field[index].mean())
                beaten[:0] = left[(len(left) + 1) // 2 :]
                del left[(len(left) + 1) // 2 :]
        return field[left[0]], [field[index] for index in beaten]

    def _play(self, hand: int, stage: Stage) -> Scores:
        drafts, until = [self._field[index] for index in stage[0]], stage[1]
        before = _scores(drafts)
        while count := self._budget.batch(len(drafts), until):
            if not self._try_all(drafts, self._stream + hand * STREAMS_APART, count):
                break
            self._stream += count
        return [(one.total - total, one.tries - tries) for one, (total, tries) in zip(drafts, before, strict=True)]

    def _try_all(self, drafts: list[Draft], stream: int, count: int) -> bool:
        """If time runs out part way, none of these rollouts count."""
        before = _scores(drafts)
        for draft in drafts:
            self._rollouts.run(self._state, self._side, draft, stream, count)
            if self._budget.is_late():
                for undone, (total, tries) in zip(drafts, before, strict=True):
                    undone.total, undone.tries = total, tries
                return False
            self._budget.rollouts += count
        return True


def _scores(drafts: list[Draft]) -> Scores:
    return [(draft.total, draft.tries) for draft in drafts]
