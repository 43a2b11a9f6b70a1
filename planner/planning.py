"""The foes' next turn, in words."""

import os
import time
from dataclasses import dataclass, replace

from encounters.core.dice import SeededDice, fold_seed
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES, SIDES
from encounters.core.state import State
from encounters.files.errors import InputError, Problem
from encounters.files.load import open_fight, read_document
from planner.arguments import effort_of, find_policy, seed_or_fresh
from planner.players import make_policy
from planner.search.effort import Effort
from planner.search.explanation import explain
from planner.sketch import Sketch, Trail, draw
from planner.wording import distinct, instruction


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
    foes_win: float
    interval: tuple[float, float]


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


def plan(
    fight: str | os.PathLike[str],
    *,
    policy: str = "mastermind",
    think: float | None = None,
    rollouts: int | None = None,
    seed: int | None = None,
) -> TurnPlan:
    """Plan the foes' next turn. With a `seed` and `rollouts`, the plan repeats exactly."""
    policy, effort, seed = find_policy(policy), effort_of(think, rollouts, Effort()), seed_or_fresh(seed)
    encounter, rules = read_document(open_fight(os.fspath(fight)))
    if encounter.is_at_sea:
        from planner.ships.orders import plan_at_sea

        return plan_at_sea(encounter, rules.scenario, policy, seed)
    state = rules.new_state()
    for side in (HEROES, FOES):
        if all(unit.out for unit in state.side(side)):
            raise InputError([Problem(str(fight), None, f"the {SIDES[side]} are all down, so the fight is over")])
    state.dice = SeededDice(fold_seed(seed))
    rules.skip_to(state, FOES)
    player = make_policy(policy, rules, fold_seed(seed), effort)
    started = time.perf_counter()
    decided = player.plan(state.copy())
    seconds = time.perf_counter() - started
    explanation = explain(rules, state.copy(), decided)

    trial = state.copy()
    orders: list[UnitOrder] = []
    trails: list[Trail] = []
    for order, why, backup in zip(decided.orders, explanation.whys, explanation.backups, strict=True):
        unit = trial.units[order.unit]
        provisional = bool(orders) and not state.units[order.unit].ready and not unit.ready
        if not unit.ready:
            rules.give_turn(trial, unit)
        trail = _trail(rules, trial, order)
        orders.append(_in_words(rules, trial, order, trail, why, backup, provisional and unit.ready))
        trails.append(trail)
        rules.rehearse(trial, order)

    ordered = {order.unit for order in decided.orders}
    others = [unit for unit in state.units if unit.index not in ordered and not unit.out and unit.creature.unmodelled]
    return TurnPlan(
        fight=rules.scenario.name,
        ruleset=rules.name,
        policy=policy,
        seed=seed,
        intent=explanation.intent,
        formation=decided.formation,
        headline=explanation.headline,
        orders=_one_each(orders),
        outlook=None if decided.outlook is None else Outlook(decided.outlook[0], decided.outlook[1:]),
        notes=tuple(decided.notes),
        unmodelled={rules.scenario.members[unit.index].name: tuple(unit.creature.unmodelled) for unit in others},
        map=draw(state, trails),
        search=Search(decided.rollouts, seconds),
    )


def _one_each(orders: list[UnitOrder]) -> tuple[UnitOrder, ...]:
    """A unit that takes a free action has two orders in a row. The table gets them as one."""
    merged: dict[str, UnitOrder] = {}
    for order in orders:
        first = merged.get(order.unit)
        if first is not None:
            main, rest = order if order.action else first, order.say.removeprefix(order.name).lstrip(": ")
            order = replace(
                order,
                path=(*first.path, *first.back, *order.path[1:]) if order.action else first.path,
                action=main.action,
                targets=main.targets,
                back=order.back if order.action else (*first.back, *order.path[1:], *order.back),
                say=f"{first.say} Next, {rest}",
                why=f"{first.why} {order.why}",
                modifiers=distinct((*first.modifiers, *order.modifiers)),
                provisional=first.provisional,
            )
        merged[order.unit] = order
    return tuple(merged.values())


def _trail(rules: Ruleset, state: State, order: Order) -> Trail:
    unit = state.units[order.unit]
    if not unit.ready:
        return Trail(unit.index, [unit.at], [], [])
    routes = rules.routes(state, unit, order.dash)
    feet, path = routes.cost(order.to), list(routes.path(order.to))
    back = [] if order.end == order.to else list(rules.routes_after(state, unit, order, feet).path(order.end))[1:]
    if rules.ends_at(state, order) != order.end:
        back.append(rules.ends_at(state, order))
    return Trail(unit.index, path, back, [target.index for target in rules.targets(state, unit, order)])


def _in_words(
    rules: Ruleset, state: State, order: Order, trail: Trail, why: str, backup: int, provisional: bool
) -> UnitOrder:
    board, unit, name = state.board, state.units[order.unit], state.scenario.members[order.unit].name
    targets = [state.units[index] for index in trail.targets]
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
        modifiers=distinct(line for target in targets for line in rules.brief(state, order, target).modifiers),
        reminders=tuple(rules.reminders(state, unit)),
        provisional=provisional,
        squad=state.scenario.members[order.unit].squad or None,
    )
