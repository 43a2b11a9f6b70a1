"""What a boon adds to an ally's attacks, measured by granting it and asking the rules again."""

from typing import Final, final

from librt.vecs import vec

from encounters.core.creature import Action, Unit
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from policies.veteran.appraisal import Appraisal, usual_state

_UNMEASURED: Final = -1.0


@final
class Boosts:
    def __init__(self, rules: Ruleset, appraisals: vec[Appraisal]) -> None:
        self._rules: Final = rules
        self._appraisals: Final = appraisals
        self._known: Final[dict[Action, list[float]]] = {}

    def damage(self, state: State, unit: Unit, action: Action, ally: Unit) -> float:
        """In all, for as long as it lasts."""
        added = self._per_turn(unit, action, ally)
        if added == 0.0:
            return 0.0
        return added * self._rules.estimates.boosted_turns(unit, action, ally, self._has_target(state, ally))

    def _has_target(self, state: State, ally: Unit) -> bool:
        own = self._appraisals[ally.index]
        for enemy in state.enemies(ally):
            if not enemy.out and state.distance(ally, enemy) <= own.speed + max(own.melee_reach, own.ranged_reach):
                return True
        return False

    def _per_turn(self, unit: Unit, action: Action, ally: Unit) -> float:
        known = self._known.get(action)
        if known is None:
            known = self._known[action] = [_UNMEASURED] * len(self._appraisals)
        if known[ally.index] == _UNMEASURED:
            trial = usual_state(self._rules)
            twin = trial.units[ally.index]
            self._rules.estimates.boost(trial, trial.units[unit.index], action, twin)
            before, after = self._appraisals[ally.index], Appraisal(self._rules, trial, twin)
            known[ally.index] = max(max(after.melee, after.ranged) - max(before.melee, before.ranged), 0.0)
        return known[ally.index]
