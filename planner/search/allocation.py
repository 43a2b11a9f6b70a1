"""CP-SAT picks one option for each unit and the order in which they act, so that their orders work together."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, takewhile
from typing import Any

import networkx as nx
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from encounters.core.board.places import column, level, row
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from planner.search.candidates import Option
from planner.search.interplay import Interplay
from policies.veteran.scoring import Scorer
from policies.weights import CONDITION_STACKING, OVERKILL

_OPTIONS = 8
"""For each unit. The solver's time climbs steeply with more."""
_BESIDES_SLOTS = 3
"""How many of those are kept for a unit that is offered slots."""
_WORTH = 1000
_HP = 10
"""Worth and damage are scaled to whole numbers."""
_GAP = 0.03
"""The solver stops once it is within this share of the best possible worth."""
_WORK = 0.05
"""The solver's limit, in its deterministic seconds, so that a seed repeats."""

Choice = tuple[Option, IntVar]


@dataclass(frozen=True)
class SlotsToFill:
    """A formation to fill."""

    offers: list[list[Option]]
    """For each unit, its ways into a slot."""
    least: int
    """How many of the slots that count must be filled."""
    pivot: int
    """A unit that must take a slot, if it is offered any."""
    pull: float
    """What taking a slot is worth, as a share of the unit's threat."""


@dataclass(frozen=True)
class Allocation:
    chosen: list[Option]
    """In the order of acting. Empty if the solver found nothing in time."""
    linked: frozenset[int] = frozenset()
    """The units whose options help one another."""


class Allocator:
    """`state` is the position, and `trial` the same with every unit that has `options` made ready.

    `options` has a list for each unit, in the order in which they would act if it made no difference.
    """

    def __init__(self, scorer: Scorer, state: State, trial: State, options: list[list[Option]]) -> None:
        self._scorer, self._state, self._trial = scorer, state, trial
        self._shortlists = [_shortlist(trial, scorer, own) for own in options]
        self._usual = {own[0].order.unit: place for place, own in enumerate(options)}
        self._changes: dict[tuple[Option, Option], float] = {}

    def price_interplay(self, may_go_on: Callable[[], bool]) -> None:
        every = [option for own in self._shortlists for option in own]
        interplay = Interplay(self._scorer, self._trial)
        for first in takewhile(lambda _: may_go_on(), every):
            for second, change in zip(every, interplay.changes(first, every), strict=True):
                if change:
                    self._changes[first, second] = change

    def allocate(self, seconds: float, overkill: float = OVERKILL, to_fill: SlotsToFill | None = None) -> Allocation:
        """For the scorer's present style. Past `overkill` times a target's HP, more damage counts for nothing."""
        model, scorer, trial = CpModel(), self._scorer, self._trial
        choices: list[Choice] = []
        for number, kept in enumerate(self._shortlists):
            if to_fill is not None and (offers := to_fill.offers[number]):
                kept = offers + ([] if kept[0].order.unit == to_fill.pivot else kept[:_BESIDES_SLOTS])
            picks = [(option, model.new_bool_var("")) for option in kept]
            model.add_exactly_one(chosen for _, chosen in picks)
            choices += picks
        _keep_apart(model, trial, choices)
        turns = _Turns(model, self._state, self._usual)
        terms = [(chosen, _own_worth(option, scorer)) for option, chosen in choices]
        terms += _damage(model, trial, scorer, choices, overkill)
        terms += _conditions(model, choices)
        terms += self._interplay(model, dict(choices), turns)
        if to_fill is not None:
            terms += _slots(model, scorer, choices, to_fill)
            for option, chosen in choices:
                if option.follows != NOBODY:
                    model.add_implication(chosen, turns.before(option.follows, option.order.unit))
        terms += [(kept_usual, 1 / _WORTH) for kept_usual in turns.as_usual.values()]
        model.maximize(_sum((variable, round(worth * _WORTH)) for variable, worth in terms))
        solver = _solver(seconds)
        if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return Allocation([])
        by_unit = {option.order.unit: option for option, chosen in choices if solver.value(chosen)}
        in_order = [by_unit[unit] for unit in turns.sequence(solver)]
        pairs = [pair for pair in combinations(in_order, 2) if self._changes.get(pair, 0.0) > 0]
        return Allocation(in_order, frozenset(option.order.unit for pair in pairs for option in pair))

    def _interplay(
        self, model: CpModel, chosen: dict[Option, IntVar], turns: "_Turns"
    ) -> Iterator[tuple[IntVar, float]]:
        """A change counts if both options are chosen, and in that order. A blow has one flank at most."""
        causes: defaultdict[tuple[Option, int, int, bool], list[IntVar]] = defaultdict(list)
        for (first, second), change in self._changes.items():
            if first in chosen and second in chosen:
                has_effects = first.order.action is not None and first.order.action.condition_value > 0
                causes[second, first.order.unit, round(change * _WORTH), has_effects].append(chosen[first])
        flanks: defaultdict[Option, list[IntVar]] = defaultdict(list)
        for (second, unit, worth, has_effects), firsts in causes.items():
            counts, in_order = model.new_bool_var(""), turns.before(unit, second.order.unit)
            if worth < 0:
                model.add(counts >= sum(firsts) + chosen[second] + in_order - 2)
            else:
                model.add_bool_and([chosen[second], in_order]).only_enforce_if(counts)
                model.add_bool_or([~counts, *firsts])
                if not has_effects and len(second.wounds) == 1:
                    flanks[second].append(counts)
            yield counts, worth / _WORTH
        for rivals in flanks.values():
            model.add_at_most_one(rivals)


class _Turns:
    """Who acts before whom. Only units that are ready together can be put in another order."""

    def __init__(self, model: CpModel, state: State, usual: dict[int, int]) -> None:
        self._model, self._state, self._usual = model, state, usual
        self._places = {unit: model.new_int_var(0, len(usual) - 1, "") for unit in usual}
        self.as_usual: dict[tuple[int, int], IntVar] = {}
        """For each pair whose order matters, whether they keep their usual one."""

    def before(self, first: int, second: int) -> Any:
        """A literal, which OR-Tools has no public type for."""
        if self._usual[first] > self._usual[second]:
            return ~self._keep_usual(second, first)
        return self._keep_usual(first, second)

    def _keep_usual(self, first: int, second: int) -> IntVar:
        if (first, second) not in self.as_usual:
            model, places = self._model, self._places
            kept = self.as_usual[first, second] = model.new_bool_var("")
            model.add(places[first] < places[second]).only_enforce_if(kept)
            model.add(places[first] > places[second]).only_enforce_if(~kept)
            if not (self._state.units[first].ready and self._state.units[second].ready):
                model.add(kept == 1)
        return self.as_usual[first, second]

    def sequence(self, solver: cp_model.CpSolver) -> list[int]:
        """As near the usual order as the solution allows."""
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(self._usual)
        graph.add_edges_from((a, b) if solver.value(kept) else (b, a) for (a, b), kept in self.as_usual.items())
        return list(nx.lexicographical_topological_sort(graph, key=self._usual.__getitem__))


def _solver(seconds: float) -> cp_model.CpSolver:
    """The models are so small that presolving and probing would take longer than they save."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.linearization_level = 2
    parameters.relative_gap_limit = _GAP
    parameters.max_deterministic_time = _WORK
    parameters.max_time_in_seconds = seconds
    parameters.catch_sigint_signal = False
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    return solver


def _sum(terms: Iterable[tuple[IntVar, int]]) -> LinearExpr:
    return LinearExpr.sum([weight * variable for variable, weight in terms])


def _slots(
    model: CpModel, scorer: Scorer, choices: list[Choice], to_fill: SlotsToFill
) -> Iterator[tuple[IntVar, float]]:
    """One unit to a slot, and enough slots filled."""
    takers: defaultdict[int, list[IntVar]] = defaultdict(list)
    for option, chosen in choices:
        if option.slot != NOBODY:
            takers[option.slot].append(chosen)
            yield chosen, to_fill.pull * scorer.appraisals[option.order.unit].threat
    for rivals in takers.values():
        model.add_at_most_one(rivals)
    model.add(LinearExpr.sum([chosen for option, chosen in choices if option.counts]) >= to_fill.least)


def _own_worth(option: Option, scorer: Scorer) -> float:
    return option.other_gain - scorer.style.caution * option.exposure


def _hp_worth(state: State, scorer: Scorer, target: int) -> float:
    unit = state.units[target]
    return scorer.worth(state, unit) * scorer.style.wound / float(unit.hp)


def merit(state: State, scorer: Scorer, option: Option) -> float:
    """An option's worth if no other unit did anything."""
    damage = sum(mean * _hp_worth(state, scorer, target) for target, mean in option.wounds.items())
    return damage + sum(option.condition_worths.values()) + _own_worth(option, scorer)


def _shortlist(state: State, scorer: Scorer, options: list[Option]) -> list[Option]:
    """The best on their own merits, the best for each target and each action, and waiting, which always fits."""
    wait, *others = options
    if not any(option.order.action for option in others):
        return others[-1:] or [wait]  # With nobody in range it advances, as the veteran would.
    ranked = sorted(others, key=lambda option: merit(state, scorer, option), reverse=True)
    firsts = {option.order.target: option for option in reversed(ranked)}.values()
    of_actions = {option.order.action: option for option in reversed(ranked)}.values()
    ranked.sort(key=lambda option: (option not in of_actions, option not in firsts))
    return [wait, *ranked[: _OPTIONS - 1]]


def _squares(state: State, unit: int, place: int) -> Iterator[tuple[int, int, int]]:
    width = state.units[unit].width
    return ((column(place) + x, row(place) + y, level(place)) for x in range(width) for y in range(width))


def _keep_apart(model: CpModel, state: State, choices: list[Choice]) -> None:
    """No two end in one square. Any number may strike from an empty one in turn and move on."""
    if state.board.shares_places:
        return
    ending: defaultdict[tuple[int, int, int], list[Choice]] = defaultdict(list)
    for option, chosen in choices:
        # An advance that finds its square taken is re-aimed when the orders are put in turn.
        if option.order.action is not None or not option.order.dash or option.slot != NOBODY:
            for square in _squares(state, option.order.unit, option.end):
                ending[square].append((option, chosen))
    for rivals in ending.values():
        if len(rivals) > 1:
            model.add_at_most_one(chosen for _, chosen in rivals)
    for option, chosen in choices:
        if option.order.to != option.end:
            for square in _squares(state, option.order.unit, option.order.to):
                others = [var for other, var in ending.get(square, []) if other.order.unit != option.order.unit]
                if others:
                    model.add_at_most_one([chosen, *others])


def _damage(
    model: CpModel, state: State, scorer: Scorer, choices: list[Choice], overkill: float
) -> Iterator[tuple[IntVar, float]]:
    """Damage counts up to a little past a target's HP, with a bonus for enough to drop it."""
    blows: defaultdict[int, list[tuple[IntVar, int]]] = defaultdict(list)
    for option, chosen in choices:
        for target, mean in option.wounds.items():
            blows[target].append((chosen, round(mean * _HP)))
    for target, hits in blows.items():
        hp = int(state.units[target].hp) * _HP
        counted, dropped = model.new_int_var(0, round(hp * overkill), ""), model.new_bool_var("")
        model.add(counted <= _sum(hits))
        model.add(counted >= hp * dropped)
        yield counted, _hp_worth(state, scorer, target) / _HP
        yield dropped, scorer.worth(state, state.units[target]) * scorer.style.kill


def _conditions(model: CpModel, choices: list[Choice]) -> Iterator[tuple[IntVar, float]]:
    """A second condition on one target adds little."""
    condition_worths: defaultdict[int, list[tuple[IntVar, int]]] = defaultdict(list)
    for option, chosen in choices:
        for target, worth in option.condition_worths.items():
            condition_worths[target].append((chosen, round(worth * _WORTH)))
    for tries in condition_worths.values():
        counted = model.new_int_var(0, round(max(worth for _, worth in tries) * CONDITION_STACKING), "")
        model.add(counted <= _sum(tries))
        yield counted, 1 / _WORTH
