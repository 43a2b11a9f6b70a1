"""Playing a fight out."""

from mypy_extensions import i64

from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import UNDECIDED, State
from policies.policy import Policy


def play(rules: Ruleset, state: State, heroes: Policy, foes: Policy, last_round: i64 = 1 << 20) -> i64:
    """Play a begun fight to its end, or through `last_round`. Returns how many turns creatures took."""
    turns: i64 = 0
    state.canny = i64(heroes.is_canny) << HEROES | i64(foes.is_canny) << FOES
    ledger = state.ledger
    while state.result == UNDECIDED and state.round <= last_round:
        first = state.next_ready()
        if first is None:
            rules.advance(state)
            continue
        policy = heroes if first.side == HEROES else foes
        order = policy.next_order(state, first)
        if ledger is not None:
            ledger.actor = state.units[order.unit]
        rules.apply(state, order)
        if ledger is not None:
            ledger.actor = None
        if not state.units[order.unit].ready:
            turns += 1
    return turns
