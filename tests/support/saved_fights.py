"""Small fights for the tests of saving."""

from encounters.core.state import UNDECIDED

RAT = {"hp": 900, "speed": 30, "actions": [{"name": "Bite", "attack": "melee", "damage": "d4"}]}


def cellar(**keys):
    return {
        "name": "The Cellar",
        "ruleset": "vagabond",
        "creatures": {"Rat King": RAT},
        "map": {"grid": ["........"] * 5},
        "groups": [
            {"side": "heroes", "members": [{"is": "Fighter 3", "id": "ash", "at": "B2"}]},
            {"side": "foes", "members": [{"is": "Rat King", "id": "rat", "at": "C2"}]},
        ],
        **keys,
    }


def unit(state, id):
    return next(one for one in state.units if one.id == id)


def place(state, id):
    return state.board.name(unit(state, id).at)


def wound(session, id="rat", amount=1):
    with session.change(session.version, "Wound") as change:
        change.state.hurt(unit(change.state, id), amount, unit(change.state, id))


def step(rules, state, policy):
    """One order, or the passing of one turn."""
    assert state.result == UNDECIDED
    first = state.next_ready()
    if first is None:
        rules.advance(state)
    else:
        rules.apply(state, policy.next_order(state, first))
