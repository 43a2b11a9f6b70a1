"""Faults that simulators and monster AIs are known for."""

import json

import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.scenario import FOES
from encounters.files.load import parse_encounter
from planner.arguments import make_policy
from planner.search.effort import Effort


@pytest.mark.parametrize("policy", ["book", "veteran", "mastermind"])
def test_allies_do_not_spend_uses_on_a_status_that_has_landed(policy):
    rage = {
        "name": "Goad",
        "attack": "cast",
        "recharge": "3/Day",
        "riders": [{"do": {"status": "berserk", "for": "Cd4"}}],
    }
    actions = [rage, {"name": "Spark", "attack": "cast", "damage": "d4"}]
    table = Table(ann=hero(), **{f"imp{row}": foe(f"H{row}", actions=actions, zone="backline") for row in (4, 5, 6)})
    table.advance()
    table.do("imp4", "ann")
    orders = make_policy(policy, table.rules, 1, Effort(rollouts=16)).plan(table.state.copy()).orders
    assert len(orders) == 2
    assert all(order.action is None or order.action.name != "Goad" for order in orders)


def test_armor_stops_a_sword_and_not_a_spell_in_the_forecast_and_in_play():
    actions = [{"name": "Sword", "damage": "5"}, {"name": "Spell", "attack": "cast", "damage": "5"}]
    for name, dealt in (("Sword", 3), ("Spell", 5)):
        table = Table(seer=foe("A5", side="heroes", actions=actions), ogre=foe(armor=2))
        seer = table["seer"]
        assert (
            table.rules.forecast(table.state, seer, table.action("seer", name), seer.at, 0, table["ogre"]).mean == dealt
        )
        table.do("seer", "ogre", name)
        assert table["ogre"].hp == 40 - dealt


def test_a_count_is_the_same_as_so_many_lines():
    def foes(members):
        groups = [{"side": "heroes", "members": ["Fighter 1"]}, {"side": "foes", "members": members}]
        state = parse_encounter(json.dumps({"ruleset": "vagabond", "groups": groups}), "a.json").build().new_state()
        return [(unit.id, unit.hp, unit.at, unit.creature.threat_level) for unit in state.side(FOES)]

    counted = foes([{"is": "Bandit", "count": 5}])
    assert counted == foes(["Bandit"] * 5)
    assert sum(row[3] for row in counted) == pytest.approx(6.0)
