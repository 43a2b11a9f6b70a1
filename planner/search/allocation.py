"""CP-SAT picks one option for each unit, so that the group's orders work together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from encounters.core.board.places import column, level, row
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from planner.search.candidates import Option
from policies.veteran.scoring import Scorer
from policies.weights import CONDITION_STACKING, OVERKILL, Style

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
class Intent:
    name: str
    style: Style
    overkill: float = OVERKILL
    """The share of a target's HP past which more expected damage counts for nothing."""
    stands_fast: bool = False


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


def allocate(
    state: State,
    scorer: Scorer,
    options: list[list[Option]],
    intent: Intent,
    seconds: float,
    to_fill: SlotsToFill | None = None,
) -> list[Option]:
    """One option from each list, or none if the solver found nothing in time. `scorer` has the intent's style."""
    model = CpModel()
    choices: list[Choice] = []
    for number, own in enumerate(options):
        kept = _shortlist(state, scorer, own, intent)
        if to_fill is not None and (offers := to_fill.offers[number]):
            kept = offers + ([] if own[0].order.unit == to_fill.pivot else kept[:_BESIDES_SLOTS])
        picks = [(option, model.new_bool_var("")) for option in kept]
        model.add_exactly_one(chosen for _, chosen in picks)
        choices += picks
    _keep_apart(model, state, choices)
    terms = [(chosen, _own_worth(option, scorer)) for option, chosen in choices]
    terms += _damage(model, state, scorer, choices, intent)
    terms += _conditions(model, choices)
    terms += _flanks(model, choices)
    if to_fill is not None:
        terms += _slots(model, scorer, choices, to_fill)
    model.maximize(_sum((variable, round(worth * _WORTH)) for variable, worth in terms))
    solver = _solver(seconds)
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return []
    return [option for option, chosen in choices if solver.value(chosen)]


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
    """One unit to a slot, and enough slots filled. Whoever makes way waits for nobody, so no ring of waits forms."""
    takers: defaultdict[int, list[IntVar]] = defaultdict(list)
    waits: defaultdict[int, list[IntVar]] = defaultdict(list)
    for option, chosen in choices:
        if option.slot != NOBODY:
            takers[option.slot].append(chosen)
            yield chosen, to_fill.pull * scorer.appraisals[option.order.unit].threat
        if option.follows != NOBODY:
            waits[option.order.unit].append(chosen)
    for rivals in takers.values():
        model.add_at_most_one(rivals)
    for option, chosen in choices:
        if option.follows in waits:
            model.add_at_most_one([chosen, *waits[option.follows]])
    model.add(LinearExpr.sum([chosen for option, chosen in choices if option.counts]) >= to_fill.least)


def _own_worth(option: Option, scorer: Scorer) -> float:
    return option.other_gain - scorer.style.caution * option.exposure


def _hp_worth(state: State, scorer: Scorer, target: int) -> float:
    unit = state.units[target]
    return scorer.worth(state, unit) * scorer.style.wound / float(unit.hp)


def merit(state: State, scorer: Scorer, option: Option) -> float:
    """An option's worth if no other unit did anything."""
    damage = sum(mean * _hp_worth(state, scorer, target) for target, mean in option.wounds.items())
    return damage + sum(option.condition_worths.values()) + option.support / 2 + _own_worth(option, scorer)


def _shortlist(state: State, scorer: Scorer, options: list[Option], intent: Intent) -> list[Option]:
    """The best on their own merits, the best against each target, and waiting, which always fits."""
    wait, *others = options
    if intent.stands_fast:
        others = [option for option in others if option.order.end == option.order.to == wait.order.to]
    elif not any(option.order.action for option in others):
        # With nobody in range there is nothing to weigh an advance against, so all go forward or all hang back.
        return [wait, *others] if intent.style.caution > 1 else [*(others[-1:] or [wait])]
    ranked = sorted(others, key=lambda option: merit(state, scorer, option), reverse=True)
    firsts = {option.order.target: option for option in reversed(ranked)}
    return [wait, *sorted(ranked, key=lambda option: firsts[option.order.target] is not option)[: _OPTIONS - 1]]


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
    model: CpModel, state: State, scorer: Scorer, choices: list[Choice], intent: Intent
) -> Iterator[tuple[IntVar, float]]:
    """Damage counts up to a little past a target's HP, with a bonus for enough to drop it."""
    blows: defaultdict[int, list[tuple[IntVar, int]]] = defaultdict(list)
    for option, chosen in choices:
        for target, mean in option.wounds.items():
            blows[target].append((chosen, round(mean * _HP)))
    for target, hits in blows.items():
        hp = int(state.units[target].hp) * _HP
        counted, dropped = model.new_int_var(0, round(hp * intent.overkill), ""), model.new_bool_var("")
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


def _flanks(model: CpModel, choices: list[Choice]) -> Iterator[tuple[IntVar, float]]:
    """An attack gains its support if an ally who acts before it ends beside the target."""
    for option, chosen in choices:
        if option.support > 0:
            turn = place_in_turn(option)
            helpers = [
                var
                for other, var in choices
                if option.order.target in other.beside
                and other.order.unit != option.order.unit
                and place_in_turn(other) < turn
            ]
            if helpers:
                helped = model.new_bool_var("")
                model.add_implication(helped, chosen)
                model.add_bool_or([~helped, *helpers])
                yield helped, option.support


def place_in_turn(option: Option) -> tuple[int, int]:
    """Areas go before friends close in; then those who stand and fight; then those who profit by them."""
    order = option.order
    if len(option.wounds) > 1:
        return 0, order.unit
    return (1 if option.beside else 2 if order.action is not None or option.slot != NOBODY else 3), order.unit


def in_sequence(chosen: list[Option]) -> list[Option]:
    """By `place_in_turn`, but with an ally brought forward to make way for one that takes its square."""
    by_unit = {option.order.unit: option for option in chosen}
    sequence: dict[int, Option] = {}
    for option in sorted(chosen, key=place_in_turn):
        if option.follows != NOBODY:
            sequence.setdefault(option.follows, by_unit[option.follows])
        sequence.setdefault(option.order.unit, option)
    return list(sequence.values())
