"""What veteran casters do with their Spells."""

import pytest
from vagabond_casters import cast, casting
from vagabond_fights import foe, hero

from encounters.core.scenario import HEROES
from encounters.files.vagabond.casts import SPELLS
from policies.veteran.policy import Veteran


def choice(table):
    order = table.plan(Veteran, HEROES)["mage"]
    return order.action.name, table.state.units[order.target].id


def test_it_heals_the_badly_hurt_and_not_the_whole():
    name, target = choice(casting("Life", "Zap", orc=foe("E5"), pal=hero("D5", hp=12, current=2)))
    assert (name.partition(" ")[0], target) == ("Life", "pal")
    assert choice(casting("Life", "Zap", orc=foe("E5"), pal=hero("D5", hp=12)))[1] == "orc"


def test_it_revives_the_dead():
    table = casting("Life", "Zap", orc=foe("E5"), pal=hero("D5", current=1))
    table.do("orc", "pal", rolls=[2, 6])
    table.rules.give_turn(table.state, table["mage"])
    order = Veteran(table.rules, 1).order(table.state, table["mage"])
    assert (order.action.raises, order.target) == (True, table["pal"].index)


def test_it_does_not_cast_a_status_twice_over():
    table = casting("Color", "Zap", orc=foe("E5", hp=200))
    assert choice(table)[0].startswith("Color")
    cast(table, "Color", rolls=[10])
    assert not choice(table)[0].startswith("Color")


def test_it_does_not_trade_one_boon_for_another():
    table = casting("Ward", "Zap", orc=foe("E5", hp=200), pal=hero("D5"))
    assert choice(table)[0].startswith("Ward")
    cast(table, "Ward", "pal")
    assert choice(table)[1] == "orc"


def test_it_aims_a_sphere_at_a_crowd_and_off_its_friends():
    crowd = {f"orc{index}": foe(at, hp=6) for index, at in enumerate(["K4", "K5", "K6", "L4", "L5", "L6"])}
    table = casting("Zap", pal=hero("J5", hp=6, conditions=["paralyzed"]), **crowd)
    order = table.plan(Veteran, HEROES)["mage"]
    assert "Sphere" in order.action.name
    assert {unit.id for unit in table.rules.targets(table.state, table["mage"], order)} == set(crowd)


def test_it_spends_no_mana_where_a_plain_cast_will_do():
    assert choice(casting("Zap", orc=foe("K5", hp=1)))[0] == "Zap"


@pytest.mark.parametrize("spell", SPELLS)
def test_every_spell_is_played_legally(spell):
    table = casting(
        spell, caster={"level": 3, "hp": 12}, orc=foe("E5", hp=12, hd=1), b=foe("E6", hp=12), pal=hero("B5", hp=12)
    )
    rules, state, policy = table.rules, table.state, Veteran(table.rules, 1)
    state.round = 0
    rules.begin(state)
    for _ in range(6):
        for unit in state.units:
            while unit.ready and not all(one.out for one in state.enemies(unit)):
                order = policy.order(state, unit)
                assert rules.refusal(state, order) == ""
                rules.apply(state, order)
        rules.advance(state)
        assert 0 <= table["mage"].mana <= 4
