"""A group's next turn, in words."""

import os
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from encounters.core.dice import SeededDice, fold_seed
from encounters.core.events import Event
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES, NOBODY, SIDES
from encounters.core.state import UNDECIDED, State
from encounters.files.document import Document
from encounters.files.errors import InputError, Problem
from encounters.files.load import open_fight, read_document
from planner.arguments import (
    counted,
    effort_of,
    find_policy,
    find_unit,
    make_policy,
    read_pins,
    refusing_bad_pins,
    seed_or_fresh,
)
from planner.saved.lookup import saved_fight
from planner.search.effort import Effort
from planner.search.pins import Pins
from planner.search.results import SearchResult, WinRate
from planner.text.footnotes import character_notes
from planner.text.map import Sketch, Trail, draw
from planner.text.objectives import cue_sentence, objective_notes, purpose
from planner.text.orders import distinct, instruction, struck
from planner.text.reasons import explain
from planner.turns import hand_to
from policies.perception import as_known
from policies.policy import Plan

MAX_ALTERNATIVES = 8
MAX_WORKERS = 32
_USUAL_WORKERS = 4
"""A container may see far more cores than it is allowed to keep busy, and would then be made to wait."""


@dataclass(frozen=True)
class UnitOrder:
    unit: str
    name: str
    path: tuple[str, ...]
    """Every place from where it stands to where it acts, both included."""
    action: str | None
    targets: tuple[str, ...]
    back: tuple[str, ...]
    """The places that it moves through after acting."""
    end: str
    dash: bool
    leaves: bool
    say: str
    why: str
    modifiers: tuple[str, ...]
    reminders: tuple[str, ...]
    """What the GM must judge or roll: among them, each of its rules that is not played."""
    provisional: bool
    """Others may act before this unit's turn comes."""
    squad: str | None = None


@dataclass(frozen=True)
class Search:
    rollouts: int
    seconds: float


@dataclass(frozen=True)
class Outlook:
    """How often the side that is planned for wins. The other side's field is None."""

    foes_win: float | None
    interval: tuple[float, float]
    heroes_win: float | None = None


@dataclass(frozen=True)
class Cost:
    """The share of wins that a plan gives up against the first, on the same fresh dice."""

    wins: float
    interval: tuple[float, float]
    is_clear: bool
    """False when the two cannot be told apart."""


@dataclass(frozen=True)
class RunnerUp:
    headline: str
    outlook: Outlook
    cost: Cost


@dataclass(frozen=True)
class Alternative:
    intent: str
    formation: str | None
    headline: str
    orders: tuple[UnitOrder, ...]
    outlook: Outlook | None
    cost: Cost | None
    map: Sketch


@dataclass(frozen=True)
class TurnPlan:
    fight: str
    ruleset: str
    policy: str
    seed: int
    intent: str
    formation: str | None
    headline: str
    orders: tuple[UnitOrder, ...]
    outlook: Outlook | None
    notes: tuple[str, ...]
    unmodelled: dict[str, tuple[str, ...]]
    """By name, the rules that are not played of those who have no order: the heroes and any other foes."""
    map: Sketch
    search: Search
    runner_up: RunnerUp | None = None
    alternatives: tuple[Alternative, ...] = ()
    """If they were asked for. The first is this plan."""


@dataclass(frozen=True)
class Advice:
    plan: TurnPlan
    plans: tuple[Plan, ...]
    """The engine's form of that plan, and then of each further alternative."""

    @property
    def orders(self) -> tuple[tuple[Order, ...], ...]:
        return tuple(tuple(plan.orders) for plan in self.plans)


def plan(
    fight: str | os.PathLike[str] | Document,
    *,
    policy: str = "mastermind",
    think: float | None = None,
    rollouts: int | None = None,
    seed: int | None = None,
    pins: Sequence[str] = (),
    forbid: Sequence[str] = (),
    alternatives: int | None = None,
    workers: int | None = None,
) -> TurnPlan:
    """Plan the foes' next turn. With a `seed` and `rollouts`, the plan repeats exactly."""
    policy, effort, seed = find_policy(policy), effort_of(think, rollouts, Effort()), seed_or_fresh(seed)
    if workers is not None:
        effort = replace(effort, workers=counted("workers", workers, MAX_WORKERS))
    elif sys.platform == "linux":
        effort = replace(effort, workers=min(len(os.sched_getaffinity(0)), _USUAL_WORKERS))
    saved = None if isinstance(fight, Document) else saved_fight(os.fspath(fight))
    if saved is not None:
        rules, state = saved
        hand_to(rules, state, FOES)
        if state.next_ready() is None:
            raise InputError([Problem(str(fight), None, "none of the foes can act")])
        state = as_known(rules, state)
        return plan_turn(
            rules, state, policy=policy, effort=effort, seed=seed, pins=pins, forbid=forbid, alternatives=alternatives
        ).plan
    document = fight if isinstance(fight, Document) else open_fight(os.fspath(fight))
    fight = document.origin if isinstance(fight, Document) else fight
    encounter, rules = read_document(document)
    if encounter.is_at_sea:
        from planner.ships.orders import plan_at_sea

        if pins or forbid or alternatives is not None:
            cause = "pins, forbidden targets and alternatives are for creatures. For a ship's choices, use sail"
            raise InputError([Problem(str(fight), None, cause)])
        return plan_at_sea(encounter, rules.scenario, policy, seed)
    state = rules.new_state()
    for side in (HEROES, FOES):
        if all(unit.out for unit in state.side(side)):
            raise InputError([Problem(str(fight), None, f"the {SIDES[side]} are all down, so the fight is over")])
    state.dice = SeededDice(fold_seed(seed))
    happened: list[Event] = []
    state.sink = happened
    rules.skip_to(state, FOES)
    state.sink = None
    cued = [line for event in happened if (line := cue_sentence(rules.scenario, event))]
    if state.result != UNDECIDED:
        raise InputError([Problem(str(fight), None, f"the fight is over. {' '.join(cued)}")])
    state = as_known(rules, state)
    turn = plan_turn(
        rules, state, policy=policy, effort=effort, seed=seed, pins=pins, forbid=forbid, alternatives=alternatives
    ).plan
    return replace(
        turn, notes=(*([" ".join(cued)] if cued else []), *turn.notes, *character_notes(encounter, rules, state))
    )


def plan_turn(
    rules: Ruleset,
    state: State,
    *,
    policy: str = "mastermind",
    effort: Effort | None = None,
    seed: int | None = None,
    pins: Sequence[str] = (),
    forbid: Sequence[str] = (),
    alternatives: int | None = None,
) -> Advice:
    """Plan for the group whose turn it is, on either side. The State is not changed, and its dice are not read."""
    policy, seed = find_policy(policy), seed_or_fresh(seed)
    count = 1 if alternatives is None else counted("alternatives", alternatives, MAX_ALTERNATIVES)
    known, acting = as_known(rules, state), rules.to_act(state)
    banned = [find_unit(known, name).index for name in _several(forbid)]
    if banned and acting:
        known.forbid(acting[0].group, banned)
    started = time.perf_counter()
    with refusing_bad_pins():
        fixed = read_pins(rules, known, _several(pins))
        found = _decide(rules, known, policy, effort or Effort(), seed, Pins(rules, fixed) if fixed else None, count)
    seconds = time.perf_counter() - started

    side, pinned = acting[0].side if acting else FOES, {pin.unit for pin in fixed}
    told = [_told(rules, known, one, pinned, side, wins) for one, wins in zip_longest(found.plans, found.win_rates)]
    first = replace(told[0], cost=None)
    runner_up = None
    if len(told) > 1 and told[1].outlook and told[1].cost:
        runner_up = RunnerUp(told[1].headline, told[1].outlook, told[1].cost)
    notes = list(objective_notes(state))
    if len(told) < count:
        notes.append(f"Only {len(told)} of the {count} plans asked for: the others found differ only in detail.")
    ordered = {order.unit for order in found.plans[0].orders}
    others = [unit for unit in known.units if unit.index not in ordered and not unit.out and unit.creature.unmodelled]
    words = TurnPlan(
        fight=rules.scenario.name,
        ruleset=rules.name,
        policy=policy,
        seed=seed,
        intent=first.intent,
        formation=first.formation,
        headline=first.headline,
        orders=first.orders,
        outlook=first.outlook,
        notes=tuple(notes),
        unmodelled={rules.scenario.members[unit.index].name: tuple(unit.creature.unmodelled) for unit in others},
        map=first.map,
        search=Search(found.rollouts, found.seconds or seconds),
        runner_up=runner_up,
        alternatives=() if alternatives is None else (first, *told[1:count]),
    )
    return Advice(words, tuple(found.plans[:count]))


def _several(texts: Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


def _decide(
    rules: Ruleset, state: State, policy: str, effort: Effort, seed: int, pins: Pins | None, count: int
) -> SearchResult:
    """The mastermind always looks for a runner-up. Another policy's plan is played out only to be compared."""
    given = None
    if policy != "mastermind":
        player = make_policy(policy, rules, fold_seed(seed), effort)
        given = player.plan(state.copy()) if pins is None else Plan(pins.fit(state, player))
        if count == 1:
            return SearchResult([given])
    from planner.search.mastermind import Mastermind

    return Mastermind(rules, fold_seed(seed), effort).search(state, max(count, 2), pins, given, if_time=count == 1)


def _told(
    rules: Ruleset, known: State, decided: Plan, pinned: set[int], side: int, win_rate: WinRate | None
) -> Alternative:
    explanation = explain(rules, known, decided, pinned)
    trial = known.copy()
    orders: list[UnitOrder] = []
    trails: list[Trail] = []
    for order, why, backup in zip(decided.orders, explanation.whys, explanation.backups, strict=True):
        unit = trial.units[order.unit]
        provisional = bool(orders) and not known.units[order.unit].ready and not unit.ready
        if not unit.ready:
            rules.give_turn(trial, unit)
        trail = _trail(rules, trial, order)
        aim = "" if order.unit in pinned else purpose(trial, order)
        if aim:
            why = aim if order.action is None else f"{why} {aim}"
        orders.append(_in_words(rules, trial, order, trail, why, backup, provisional and unit.ready))
        trails.append(trail)
        rules.rehearse(trial, order)
    outlook = cost = None
    if win_rate is not None:
        wins, (low, high) = win_rate.wins, win_rate.cost_interval
        outlook = Outlook(wins, win_rate.interval) if side == FOES else Outlook(None, win_rate.interval, wins)
        cost = Cost(win_rate.cost, (low, high), not low <= 0 <= high)
    return Alternative(
        explanation.intent,
        decided.formation_name(),
        explanation.headline,
        _one_each(orders),
        outlook,
        cost,
        draw(known, trails),
    )


def _one_each(orders: list[UnitOrder]) -> tuple[UnitOrder, ...]:
    """A unit that takes a free action has two orders in a row. The table gets them as one."""
    merged: dict[str, UnitOrder] = {}
    for order in orders:
        first = merged.get(order.unit)
        if first is not None:
            main, rest = order if order.action else first, order.say.removeprefix(order.name).lstrip(": ")
            acts_last = bool(order.action or not first.action)
            order = replace(
                order,
                path=(*first.path, *first.back, *order.path[1:]) if acts_last else first.path,
                action=main.action,
                targets=main.targets,
                back=order.back if acts_last else (*first.back, *order.path[1:], *order.back),
                say=f"{first.say} Next, {rest}",
                why=f"{first.why} {order.why}",
                modifiers=distinct((*first.modifiers, *order.modifiers)),
                provisional=first.provisional,
            )
        merged[order.unit] = order
    return tuple(merged.values())


def order_in_words(rules: Ruleset, state: State, order: Order, why: str) -> UnitOrder:
    """A legal order that is no part of a plan."""
    return _in_words(rules, state, order, _trail(rules, state, order), why, NOBODY, False)


def _trail(rules: Ruleset, state: State, order: Order) -> Trail:
    unit = state.units[order.unit]
    if not unit.ready:
        return Trail(unit.index, [unit.at], [], [])
    routes = rules.routes(state, unit, order.dash)
    feet, path = routes.cost(order.to), list(routes.path(order.to))
    back = [] if order.end == order.to else list(rules.routes_after(state, unit, order, feet).path(order.end))[1:]
    if rules.ends_at(state, order) != order.end:
        back.append(rules.ends_at(state, order))
    return Trail(unit.index, path, back, [target.index for target in struck(rules, state, order)])


def _in_words(
    rules: Ruleset, state: State, order: Order, trail: Trail, why: str, backup: int, provisional: bool
) -> UnitOrder:
    board, unit, name = state.board, state.units[order.unit], state.scenario.members[order.unit].name
    targets = [state.units[index] for index in trail.targets]
    aimed = list(rules.targets(state, unit, order)) if targets else []
    words = instruction(rules, state, order, trail.path, trail.back, backup)
    return UnitOrder(
        unit=unit.id,
        name=name,
        path=tuple(map(board.name, trail.path)),
        action=None if order.action is None else order.action.name,
        targets=tuple(target.id for target in targets),
        back=tuple(map(board.name, trail.back)),
        end=board.name(rules.ends_at(state, order)),
        dash=order.dash,
        leaves=order.leaves,
        say=f"{name} {words}" if len(trail.path) == 1 else f"{name}: {words}",
        why=why,
        modifiers=distinct(line for target in aimed for line in rules.text.brief(state, order, target).modifiers),
        reminders=tuple(rules.text.reminders(state, unit)),
        provisional=provisional,
        squad=state.scenario.members[order.unit].squad or None,
    )
