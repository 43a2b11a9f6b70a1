"""What the GM's edits have changed under the foes' card."""

from pydantic import BaseModel

from encounters.core.creature import DOWN
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import HEROES, NOBODY
from encounters.core.state import UNDECIDED, State
from foemind.play.choices import order_of
from foemind.play.gm import cards
from foemind.play.gm.cards import CardPlan, GmSettings, is_turn_of
from foemind.play.saved_plan import SavedOrder
from foemind.play.session import Refused
from planner.text.orders import name_of


class Staleness(BaseModel):
    changes: list[str] = []
    """Who has joined, moved or lost its turn since the plan was made."""
    illegal: list[str] = []
    """Each order that the rules no longer allow, and why."""


def staleness(rules: Ruleset, state: State, plan: CardPlan, settings: GmSettings) -> Staleness:
    """Plays the card on a copy, as Done would. The State has the fight's dice."""
    found = Staleness()
    for unit in state.units:
        if plan.places and not unit.out:
            place = state.board.name(unit.at)
            if unit.id not in plan.places:
                found.changes.append(f"{name_of(state, unit)} has joined the fight.")
            elif unit.side == HEROES and plan.places[unit.id] != place:
                found.changes.append(f"{name_of(state, unit)} has moved from {plan.places[unit.id]} to {place}.")
    trial, orders = state.copy(), list(plan.orders)
    trial.dice = state.dice
    while orders and trial.result == UNDECIDED and not is_turn_of(rules, trial, HEROES):
        ready = {unit.id: unit for unit in trial.units if unit.ready}
        saved = next((saved for saved in orders if saved.choice.unit in ready), None)
        if saved is None:
            for unit in ready.values():
                unit.ready = False
            trial.sink = []
            cards.advance(rules, trial, settings)
            continue
        orders.remove(saved)
        unit = ready[saved.choice.unit]
        if reason := _refusal(rules, trial, saved, plan):
            found.illegal.append(f"{name_of(trial, unit)}: {reason}.")
        if (order := cards.as_read(rules, trial, saved)) is not None:
            cards.preview(rules, trial, order)
    if trial.result == UNDECIDED:
        idle = {saved.choice.unit for saved in orders}
        found.changes += [f"{name_of(state, one)} cannot act." for one in state.units if one.id in idle and not one.out]
    return found


def _refusal(rules: Ruleset, state: State, saved: SavedOrder, plan: CardPlan) -> str:
    """A target that is down is no fault in the card: the GM marks heroes as its orders are played."""
    place = next(state.board.name(unit.at) for unit in state.units if unit.id == saved.choice.unit)
    try:
        order = order_of(state, saved.choice)
    except Refused:
        return "its target or its place is gone"
    if order.target != NOBODY and state.units[order.target].out == DOWN:
        return ""
    reason = rules.refusal(state, order)
    if not reason or place == saved.start:
        return reason
    own = (other for other in plan.orders if other.choice.unit == saved.choice.unit)
    is_on_its_way = any(place in (other.choice.to, other.choice.end) for other in own)
    if is_on_its_way or cards.is_carried_out_by_drag(rules, state, saved, order):
        return ""
    return f"it was moved from {saved.start} to {place}, and {reason}"
