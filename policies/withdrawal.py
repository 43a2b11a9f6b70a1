"""When a group that values its life gives up a fight."""

from typing import Final, final

from encounters.core.places import CLOSE
from encounters.core.state import State
from encounters.core.unit import GONE, WAITING, Unit
from encounters.core.victory import has_objective
from policies.judge import Judge
from policies.strength import Strength
from policies.weights import PATIENCE, UNTRIED


@final
class Withdrawal:
    def __init__(self, judge: Judge) -> None:
        self.judge: Final = judge
        self._strength: Final = Strength(judge.appraisals)

    def is_due(self, state: State, unit: Unit) -> bool:
        """Never for a group with an objective or with help on the way: the odds of a straight fight say little then."""
        below = state.doctrines[unit.group].withdraws_below
        if below <= 0.0 or has_objective(state, unit.group):
            return False
        is_hurt = False
        for ally in state.side(unit.side):
            if state.is_scripted and state.is_coming(ally):
                return False
            if ally.group == unit.group and ally.out != WAITING and ally.out != GONE:
                is_hurt = is_hurt or ally.hp < ally.creature.hp
        if self.chance(state, unit) < (below if is_hurt else below * UNTRIED):
            return True
        return is_hurt and state.round > PATIENCE and self.is_helpless(state, unit)

    def chance(self, state: State, unit: Unit) -> float:
        """Its side's chance to win, by strength alone."""
        own, theirs = self._strength.of(state, unit.side), self._strength.of(state, 1 - unit.side)
        return own * own / (own * own + theirs * theirs)

    def is_helpless(self, state: State, unit: Unit) -> bool:
        """Nobody in its group can shoot, and it has no way to any enemy that it can hurt."""
        rules = self.judge.rules
        for ally in state.side(unit.side):
            own = self.judge.appraisals[ally.index]
            if not ally.out and ally.group == unit.group and (own.ranged > 0.0 or (own.flies and ally is not unit)):
                return False
        routes = rules.routes(state, unit, rules.can_dash(state, unit))
        for enemy in state.enemies(unit):
            if not enemy.out and rules.can_hurt(state, unit, enemy):
                beside = state.board.ring(enemy.at, enemy.width, unit.width, CLOSE, routes.flies())
                if not routes.feet() or routes.leads_to(beside):
                    return False
        return True
