import random

import pytest
from andrus_fights import encounter, flier, load, mean, one, turns

from encounters.core.dice import SeededDice
from encounters.core.events import Triggered
from encounters.core.odds import damage_odds
from encounters.core.orders import Order

SHIPS = "~rddrrddr~\n~rmdrrd#r~\n~rddrrdhr~\n~rd:rrddr~\n~~~~~~~~~~"
CONDITIONS = ["prone", "restrained", "stunned", "blinded", "frightened", "exhausted", "immobilized"]


def random_order(rules, state, unit, draw):
    dash = rules.can_dash(state, unit) and draw.random() < 0.2
    routes = rules.routes(state, unit, dash)
    order = Order(unit.index, draw.choice(list(routes.places())))
    order.dash = dash
    feet = routes.cost(order.to)
    aims = [
        (action, target.index)
        for action in unit.creature.actions
        for target in (unit, *state.enemies(unit))
        if not dash and not target.out and rules.can_aim(state, unit, action, order.to, target)
    ]
    if aims:
        order.action, order.target = draw.choice(aims)
    if draw.random() < 0.5:
        order.end = draw.choice(list(rules.routes_after(state, unit, order, feet).places()))
    return order, feet


@pytest.mark.parametrize("grid", [SHIPS, None], ids=["grid", "spots"])
@pytest.mark.parametrize("sea", ["calm", "moderate", "heavy", "storm", "extreme"])
def test_what_is_foretold_is_what_is_played(grid, sea):
    draw = random.Random(sea)
    places = ["C1", "E2", "D3+20", "F2", "G4", "G1+40"] if grid else ["bow", "bow", "bow+20", "aft", "bow", "aft+40"]
    members = [
        flier(at, lineage=draw.choice(["aedyn", "calri"]))
        if "+" in at
        else one(at, draw.sample(CONDITIONS, 1), armor=draw.choice(["none", "heavy"]))
        for at in places
    ]
    rules = load(encounter(members[:3], members[3:], grid, scene={"sea": sea}))
    state = rules.new_state()
    state.dice = SeededDice(7)
    rules.begin(state)
    for unit in turns(rules, state, rounds=11):
        order, feet = random_order(rules, state, unit, draw)
        assert rules.refusal(state, order) == ""
        if order.action is not None:
            forecast = rules.forecast(state, unit, order.action, order.to, feet, state.units[order.target])
            assert forecast.mean == pytest.approx(mean(damage_odds(rules, state, order).damage))
        risks, end = rules.text.describe_move(state, order).risks, rules.ends_at(state, order)
        assert risks or rules.estimates.peril(state, unit, order) == 0
        state.sink = []
        rules.apply(state, order)
        attacks = sum(isinstance(event, Triggered) and event.rule == "Opportunity Attack" for event in state.sink)
        assert attacks <= sum(risk.startswith("Opportunity") for risk in risks)
        assert risks or unit.at == end
        standing = [other.at for other in state.units if not other.out]
        assert grid is None or len(set(standing)) == len(standing)
