"""Drop plans that use knowledge the doctrine lacks, since rollouts would reward them."""

from collections import Counter

from encounters.core.creature import UNSEEN
from encounters.core.doctrine import ROLES
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from policies.policy import Plan


def is_in_character(state: State, natural: Plan, plan: Plan) -> bool:
    """A group that cannot tell roles apart can only gang up further on the target that it would choose anyway."""
    doctrine = state.doctrines[state.units[natural.orders[0].unit].group]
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


def _attacks(state: State, plan: Plan) -> Counter[int]:
    aimed = [order for order in plan.orders if order.action is not None]
    return Counter(order.target for order in aimed if state.units[order.target].side != state.units[order.unit].side)
