"""Drop plans that use knowledge the doctrine lacks, since rollouts would reward them."""

from collections import Counter
from collections.abc import Iterator

from encounters.core.creature import UNSEEN
from encounters.core.doctrine import ROLES, TO_WIN, Doctrine
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from planner.search.rollouts import Draft


def in_character(state: State, drafts: Iterator[Draft]) -> Iterator[Draft]:
    """The first draft, which is the veteran's, and those of the rest that the group could have thought of."""
    first = next(drafts)
    yield first
    doctrine = state.doctrines[state.units[first.plan.orders[0].unit].group] if first.plan.orders else TO_WIN
    if doctrine.plans:
        usual = _attacks(state, first)
        yield from (draft for draft in drafts if _is_thinkable(doctrine, usual, _attacks(state, draft), draft))


def may_solve(state: State, group: int) -> bool:
    """Whether the group may play exactly to win, which takes knowing all and valuing nothing else."""
    doctrine = state.doctrines[group]
    is_plain = doctrine.wounds == doctrine.kills == doctrine.skin == 1
    knows_all = doctrine.knows == ROLES and all(unit.out != UNSEEN for unit in state.units)
    return is_plain and knows_all and doctrine.plans and doctrine.flanks and doctrine.focuses


def _is_thinkable(doctrine: Doctrine, usual: Counter[int], attacks: Counter[int], draft: Draft) -> bool:
    """One that cannot tell roles apart can only gang up further on the target that it would choose anyway."""
    if doctrine.knows == ROLES and doctrine.focuses:
        return True
    favourite = usual.most_common(1)[0][0] if usual and doctrine.focuses else NOBODY
    return draft.plan.style.focus_target in (NOBODY, favourite) and set(attacks - usual) <= {favourite}


def _attacks(state: State, draft: Draft) -> Counter[int]:
    aimed = [order for order in draft.plan.orders if order.action is not None]
    return Counter(order.target for order in aimed if state.units[order.target].side != state.units[order.unit].side)
