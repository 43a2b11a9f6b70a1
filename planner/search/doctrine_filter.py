"""Drop plans that use knowledge the doctrine lacks, or hang back as it would not, since rollouts may reward them."""

from collections import Counter

from encounters.core.board.places import CLOSE, SQUARE, altitude
from encounters.core.creature import UNSEEN
from encounters.core.doctrine import ROLES, Doctrine
from encounters.core.scenario import FOES, NOBODY
from encounters.core.state import State
from policies.moving import feet_to_nearest_enemy
from policies.policy import Plan

_DYING = 0.25
"""As a share of its HP."""


def is_in_character(state: State, natural: Plan, plan: Plan) -> bool:
    """A group that cannot tell roles apart can only gang up further on the target that it would choose anyway."""
    doctrine = state.doctrines[state.units[natural.orders[0].unit].group]
    if not _commits(state, doctrine, natural, plan) or not _saved(state, natural) <= _saved(state, plan):
        return False
    if doctrine.knows == ROLES and doctrine.focuses:
        return True
    usual = _attacks(state, natural)
    favourite = usual.most_common(1)[0][0] if usual and doctrine.focuses else NOBODY
    return plan.style.focus_target in (NOBODY, favourite) and set(_attacks(state, plan) - usual) <= {favourite}


def may_solve(state: State, group: int) -> bool:
    """Whether the group may play exactly to win, which takes knowing all and valuing nothing else."""
    doctrine = state.doctrines[group]
    is_plain = doctrine.wounds == doctrine.kills == doctrine.skin == 1
    knows_all = doctrine.knows == ROLES and all(unit.out != UNSEEN for unit in state.units)
    return is_plain and knows_all and doctrine.plans and doctrine.flanks and doctrine.focuses


def _commits(state: State, doctrine: Doctrine, natural: Plan, plan: Plan) -> bool:
    """Only skirmishers hang back or step away, and then no further than they can charge from. Posts are exempt."""
    if doctrine.skirmishes and not doctrine.values_its_life():
        return True
    plain = {order.unit: order for order in natural.orders}
    for order in {order.unit: order for order in plan.orders}.values():
        unit, usual = state.units[order.unit], plain[order.unit]
        if plan.formation is not None and plan.formation.posts[order.unit] == order.end:
            continue
        feet = feet_to_nearest_enemy(state, unit, order.end)
        is_further = feet > feet_to_nearest_enemy(state, unit, usual.end) + SQUARE
        if order.action is None:
            can_charge = feet <= max(unit.creature.speed, unit.creature.fly) + CLOSE
            if (is_further or usual.action is not None) and not (doctrine.skirmishes and can_charge):
                return False
        elif order.action.is_melee and order.end != order.to and usual.end == usual.to:
            if not doctrine.skirmishes and not altitude(order.to):
                return False
    return True


def _saved(state: State, plan: Plan) -> set[int]:
    """The dying whom it heals. Rollouts of a lost fight would let them die, to have it over sooner."""
    healed = [state.units[order.target] for order in plan.orders if order.action and order.action.heals > 0]
    return {unit.index for unit in healed if unit.side == FOES and float(unit.hp) <= _DYING * float(unit.creature.hp)}


def _attacks(state: State, plan: Plan) -> Counter[int]:
    aimed = [order for order in plan.orders if order.action is not None]
    return Counter(order.target for order in aimed if state.units[order.target].side != state.units[order.unit].side)
