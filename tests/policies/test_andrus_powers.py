"""Small positions in which conditions and powers decide the veteran's order."""

import pytest
from andrus_casters import BOLT, BURST, HEX, WORKING, arcanist, caster
from andrus_fights import BOW, DECK, SWORD, Fight, encounter, load, one

from planner.search.effort import Effort
from planner.search.mastermind import Mastermind
from policies.veteran.policy import Veteran


def choice(fight, who="a"):
    order = Veteran(fight.rules, 0).order(fight.state, fight[who])
    assert fight.rules.refusal(fight.state, order) == ""
    return order


def named(fight, who="a"):
    order = choice(fight, who)
    return (order.action.name, fight.state.units[order.target].id) if order.action else (None, None)


@pytest.mark.parametrize(("contributes", "target"), [(True, "b"), (False, "c")])
def test_foes_strike_a_contributor_to_break_a_formation_working(contributes, target):
    heroes = [arcanist("A1", WORKING, armor="heavy"), arcanist("A2", BOLT), one("A4", hp=12)]
    fight = Fight(heroes, one("G2", actions=[BOW]))
    fight.do(None, "Working", rolls=[1])
    fight.advance()
    if contributes:
        fight.do(None, "Contribute", "a", who="b", rolls=[4])
    fight.advance()
    fight.advance()
    assert named(fight, "x") == ("Bow", target)


def test_the_mastermind_keeps_an_accord_and_directs_a_working():
    fight = Fight([arcanist("A1", WORKING), arcanist("A2", BOLT), one("F1", ["accorded"])], [one("G1"), one("G2")])
    orders = Mastermind(fight.rules, 0, Effort(rollouts=20)).plan(fight.state).orders
    assert [order.action.name for order in orders[:2]] == ["Working", "Contribute"]
    assert orders[2].action is None or orders[2].target == orders[2].unit


def test_arcanists_join_in_a_working():
    fight = Fight([arcanist("A1", BOLT, WORKING), arcanist("A2", BOLT)], [one("G1"), one("G2")])
    orders = Veteran(fight.rules, 0).plan(fight.state).orders
    assert [order.action.name for order in orders] == ["Working", "Contribute"]


def test_an_accorded_creature_keeps_its_accord():
    foes = [one("B1", hp=1), one("E5")]
    assert named(Fight(one("A1"), foes))[1] == "x"
    spare = {"accords": [{"who": "a", "warden": "x", "forbids": "harm-to-warden"}]}
    assert named(Fight(one("A1"), foes, rules=spare))[1] == "y"
    assert named(Fight(one("A1", ["accorded"]), foes))[1] in (None, "a")


def test_a_caster_keeps_its_area_off_friends():
    foes = [one("F4"), one("G4"), one("F5")]
    assert named(Fight(caster("A4", BOLT, BURST), foes))[0] == "Burst"
    fight = Fight([caster("A4", BOLT, BURST), one("E4"), one("E3")], foes)
    assert all(unit.side != 0 for unit in fight.rules.targets(fight.state, fight["a"], choice(fight)))


def test_a_bane_is_not_doubled():
    assert named(Fight(caster("A1", BOLT, HEX), one("E1")))[0] == "Hex"
    assert named(Fight(caster("A1", BOLT, HEX), one("E1", ["staggered"])))[0] == "Bolt"


@pytest.mark.parametrize(("used", "action"), [(3, "Bolt"), (6, "Recover")])
def test_a_degraded_caster_recovers_when_that_pays(used, action):
    assert named(Fight(caster("A1", BOLT, effects_used=used, talents={"art": 3, "resolve": 2}), one("E1")))[0] == action


@pytest.mark.parametrize(("hp", "action"), [(20, "Break Free"), (1, "Sword")])
def test_the_restrained_break_free_unless_a_kill_is_at_hand(hp, action):
    assert named(Fight(one("A1", ["restrained"], actions=[SWORD]), one("B1", hp=hp)))[0] == action


@pytest.mark.parametrize(("hp", "action"), [(20, "Stand"), (1, "Sword")])
def test_the_prone_stand_in_heavy_seas_unless_a_kill_is_at_hand(hp, action):
    fight = Fight(one("A1", ["prone"], actions=[SWORD]), one("B1", hp=hp), DECK, scene={"sea": "heavy"})
    assert named(fight)[0] == action


def test_a_daza_grips_its_foe():
    assert named(Fight(one("A1", lineage="daza", talents={"strike": 3, "athletics": 3}), one("B1")))[0] == "Grapple"


@pytest.mark.parametrize(("hp", "action"), [(20, "Sword"), (2, "Disengage")])
def test_a_hurt_unit_disengages(hp, action):
    foes = [one(at, actions=[SWORD]) for at in ("B4", "B5", "B6")]
    assert named(Fight([one("C5", hp=hp, actions=[SWORD]), one("A5")], foes))[0] == action


@pytest.mark.parametrize(("row", "disengages"), [(12, False), (5, True)])
def test_a_fugitive_disengages_when_a_plain_move_gets_it_out(row, disengages):
    keys = encounter(one(f"M{row}", hp=3), one(f"N{row}"), "\n".join(["." * 26] * 25), initiative=["a", "x"])
    keys["groups"][0]["broken"] = True
    rules = load(keys)
    state = rules.new_state()
    rules.skip_to(state, 0)
    order = Veteran(rules, 0).order(state, state.units[0])
    assert rules.refusal(state, order) == ""
    assert (order.action is not None, order.dash) == (disengages, not disengages)
