"""Why a fugitive takes the way that it does."""

from encounters.core.orders import Order
from encounters.core.places import NOWHERE
from encounters.core.state import State
from encounters.core.unit import Unit
from planner.wording import listing
from policies.approach import run_for_exit
from policies.judge import Judge
from policies.pursuers import Pursuers


def why_this_way(judge: Judge, state: State, unit: Unit, order: Order) -> str:
    captive = judge.rules.captive(state, unit)
    drags = "" if captive is None else f" It drags {_names(state, [captive])} along."
    if order.leaves:
        return f"It reaches the way out.{drags}"
    if order.end == unit.at:
        return "It cannot get any nearer a way out."
    pursuit = Pursuers(judge.rules, judge.appraisals)
    pursuit.survey(state, unit, NOWHERE)
    strikers = pursuit.strikers(unit, order.end)
    straight = pursuit.strikers(unit, run_for_exit(judge.rules, state, unit).end)
    shaken_off = [enemy for enemy in straight if enemy not in strikers]
    words = f"only {_names(state, strikers)} can" if strikers else "nobody can"
    if shaken_off:
        return f"The straight way is open to {_names(state, shaken_off)}; here {words} strike it.{drags}"
    if strikers:
        return f"It makes for the way out, though {_names(state, strikers)} can still strike it.{drags}"
    return f"It makes for the way out, and ends where nobody can strike it.{drags}"


def _names(state: State, units: list[Unit]) -> str:
    return listing([state.scenario.members[unit.index].name for unit in units])
