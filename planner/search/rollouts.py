"""Trying a plan out: its own orders first, then quick policies on both sides, and a score for how that ends."""

from math import inf
from time import perf_counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.creature import WAITING, Unit
from encounters.core.dice import SeededDice, mix
from encounters.core.doctrine import TO_WIN
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import HEROES
from encounters.core.state import DRAW, UNDECIDED, State
from encounters.core.triggers import keep_from
from policies.book import Book
from policies.perception import place_unseen
from policies.policy import Formation, Plan, Policy, play
from policies.veteran.appraisal import Appraisal, Strength
from policies.veteran.formations import hold
from policies.veteran.objective_values import with_objectives
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings

STREAMS_APART: Final = 1 << 27
"""Worker n adds n times this to its streams of dice, so that no two play the same rollout."""
_SEARCH_DICE: Final = 0x5EA2C4


@final
class Evaluation:
    """How good a position is for one side."""

    def __init__(self, appraisals: vec[Appraisal], settings: SearchSettings) -> None:
        self._settings: Final = settings
        self._strength: Final = Strength(appraisals)
        self._appraisals: Final = appraisals
        self.doctrine = TO_WIN
        """That of the group whose plans are scored."""

    def score(self, state: State, side: i64, rounds: i64) -> float:
        """`rounds` is how long it took to get here."""
        worth = self.win_chance(state, side) if state.result != DRAW else self._settings.draw
        worth *= 1.0 - self._settings.round_cost * float(rounds)
        return (
            worth
            - self._settings.harm_dealt * 0.5 * (self.doctrine.wounds + self.doctrine.kills) * _health(state, 1 - side)
            + self._settings.harm_taken * self.doctrine.skin * _health(state, side)
        )

    def win_chance(self, state: State, side: i64) -> float:
        if state.result != UNDECIDED:
            return 1.0 if state.result == side else 0.0
        chance = self._last_standing(state, side)
        return with_objectives(state, side, chance) if state.is_scripted else chance

    def _last_standing(self, state: State, side: i64) -> float:
        own = self._strength.of(state, side, state.is_scripted)
        theirs = self._strength.of(state, 1 - side, state.is_scripted)
        if own == 0.0:
            return 0.0
        odds_against: float = (theirs / own) ** self._settings.decisiveness
        return 1.0 / (1.0 + odds_against)


def _health(state: State, side: i64) -> float:
    """From 1 for a side that is whole to 0 for one that is all down. Half of a unit's share is for standing at all."""
    health = 0.0
    count: i64 = 0
    for unit in state.side(side):
        if not unit.creature.is_extra and not (state.unforeseen and unit.out == WAITING):
            count += 1
            if unit.hp:
                health += 0.5 + 0.5 * float(unit.hp) / float(unit.creature.hp)
    return health / float(max(count, 1))


@final
class Draft:
    """A plan that the search is trying out, and its score so far."""

    def __init__(self, name: str, plan: Plan) -> None:
        self.name = name
        self.plan = plan
        self.bonus = 0.0
        self.total = 0.0
        self.tries: i64 = 0

    def mean(self) -> float:
        return self.total / float(max(self.tries, 1)) + self.bonus


@final
class Follower(Policy):
    """Carries out a plan, and checks each order against what the dice have done by then."""

    def __init__(self, rules: Ruleset, seed: i64) -> None:
        super().__init__(rules, seed)
        self.veteran: Final = Veteran(rules, seed)
        self.spends_resources = True
        self._orders = vec[Order]()
        self._done: Final = vec[bool]([False] * (4 * len(rules.scenario.members)))
        self._formation: Formation | None = None
        self._left: i64 = 0
        self._last_round: i64 = 0

    def follow(self, plan: Plan, state: State) -> None:
        self.veteran.scorer.style = plan.style
        self._orders = vec[Order]() if plan.orders_are_forecast else vec[Order](plan.orders[: len(self._done)])
        self._formation = plan.formation
        self._left = len(self._orders)
        self._last_round = state.round + i64(len(plan.orders) > 0 and not state.units[plan.orders[-1].unit].ready)
        for slot in range(self._left):
            self._done[slot] = False

    def pick(self, state: State, first: Unit) -> Unit:
        if self._left and state.round <= self._last_round:
            for slot in range(len(self._orders)):
                if not self._done[slot] and state.units[self._orders[slot].unit].ready:
                    return state.units[self._orders[slot].unit]
        return self.veteran.pick(state, first)

    def order(self, state: State, unit: Unit) -> Order:
        if self._left and state.round <= self._last_round:
            for slot in range(len(self._orders)):
                order = self._orders[slot]
                if not self._done[slot] and order.unit == unit.index:
                    self._done[slot] = True
                    self._left -= 1
                    if self._still_fits(state, unit, order):
                        return order
                    break
        formation = self._formation
        return self.veteran.order(state, unit) if formation is None else hold(self.veteran, formation, state, unit)

    def _still_fits(self, state: State, unit: Unit, order: Order) -> bool:
        if state.broken[unit.group] or self.rules.refusal(state, order):
            return False
        action = order.action
        if action is None or action.condition_value == 0.0:
            return True
        return self.veteran.scorer.gain(state, unit, action, order.to, 0, state.units[order.target]) > 0.0


@final
class Rollouts:
    """It has dice of its own. Stream k is the same dice for every draft, so drafts differ by merit, not by luck."""

    def __init__(self, rules: Ruleset, seed: i64, settings: SearchSettings) -> None:
        self._rules: Final = rules
        self._settings: Final = settings
        self._state: Final = rules.new_state()
        self._dice: Final = SeededDice(mix(seed, _SEARCH_DICE))
        self._state.dice = self._dice
        self._own: Final = Follower(rules, seed)
        self._skilled: Final = Veteran(rules, seed)
        self._careless: Final = Book(rules, seed)
        self._evaluation: Final = Evaluation(self._skilled.scorer.appraisals, settings)
        self.deadline = inf
        """Past this `perf_counter`, a rollout stops with the round that it is in, and is worth nothing."""

    def run(self, start: State, side: i64, draft: Draft, first_stream: i64, count: i64) -> None:
        """Add `count` rollouts to the draft's tally."""
        if draft.plan.orders:
            self._evaluation.doctrine = start.doctrines[start.units[draft.plan.orders[0].unit].group]
        for stream in range(first_stream, first_stream + count):
            state = self._play(start, side, draft.plan, stream, start.round + self._settings.horizon)
            draft.total += self._evaluation.score(state, side, state.round - start.round)
            draft.tries += 1

    def wins(self, start: State, side: i64, plan: Plan, stream: i64) -> bool:
        """Play one fight to its end."""
        return self._play(start, side, plan, stream, self._rules.round_limit).result == side

    def _play(self, start: State, side: i64, plan: Plan, stream: i64, last_round: i64) -> State:
        state = self._state
        state.load(start)
        if state.is_scripted:
            keep_from(state, side)
        place_unseen(state, stream)
        self._dice.use_stream(stream)
        self._own.follow(plan, start)
        other: Policy = self._careless if (stream + 1) % self._settings.careless_one_in == 0 else self._skilled
        other.start(stream)
        heroes: Policy = self._own if side == HEROES else other
        foes: Policy = other if side == HEROES else self._own
        while state.result == UNDECIDED and state.round <= last_round:
            play(self._rules, state, heroes, foes, state.round)
            if self.deadline != inf and perf_counter() >= self.deadline:
                break
        return state
