from itertools import product

import pytest
from andrus_casters import BOLT, BURST, HEX, WORKING, arcanist, caster, power
from andrus_fights import SWORD, Fight, one, turns

from encounters.andrus.rules.dice_pools import pool, wild_die
from encounters.core.dice import SeededDice
from encounters.files.errors import InputError
from policies.random import Random


def successes(faces):
    others = sum(face >= 5 for face in faces[1:])
    return max(others + {1: -1, 5: 1, 6: 2}.get(faces[0], 0), 0)


def test_the_wild_die_is_asked_with_its_true_odds():
    wilds = [faces[0] for faces in product(range(1, 7), repeat=3) if successes(faces) == 0]
    roll = wild_die(pool(3, 0), 0)
    assert dict(zip(roll.values, roll.chances, strict=True)) == pytest.approx(
        {face: wilds.count(face) / len(wilds) for face in set(wilds)}
    )


@pytest.mark.parametrize(
    ("tradition", "state", "recovery"),
    [
        ("fire", "Strained", "Recover"),
        ("earth", "Form Fatigue", "Recover"),
        ("water", "Strained", "Recover"),
        ("air", "Strained", "Recover"),
        ("arcanism", "Loaded", "Load Distribution"),
        ("scar reading", "Saturated", None),
        ("draconic essence", "Pattern Fatigue", "Recover"),
    ],
)
def test_the_seven_traditions(tradition, state, recovery):
    fight = Fight(caster("A1", BOLT, tradition=tradition, effects_used=3), one("D1"))
    assert fight.brief("Bolt").modifiers == [f"{state}: -1D"]
    offered = {action.name for action in fight["a"].creature.options} & {"Recover", "Load Distribution"}
    assert offered == ({recovery} if recovery else set())


def test_each_effect_past_clear_costs_a_die_and_then_disadvantage():
    for rules, expected in (({}, "6 6 6 5 4 3 3! 3!"), ({"degraded_states": False}, "6 6 6 6 6 6 6 6")):
        fight, seen = Fight(caster("A1", BOLT), one("D1", health=99), rules=rules), []
        for _ in range(8):
            seen.append(fight.dice("Bolt")[0] + "!" * ("Disadvantage" in fight.dice("Bolt")))
            fight.do(None, "Bolt", rolls=[2])
            fight.next_round()
        assert " ".join(seen) == expected


@pytest.mark.parametrize(("rolled", "dice"), [(2, "4D"), (3, "6D")])
def test_practiced_channel_makes_the_one_recovery_free(rolled, dice):
    fight = Fight(caster("A1", BOLT, effects_used=4, traits=["practiced-channel"]), one("D1"))
    fight.do(None, "Recover", rolls=[rolled])
    assert fight.dice("Bolt").startswith(dice)
    assert fight.refusal(None, "Recover") != ""


def test_load_distribution_is_a_primary_action_with_no_roll():
    fight = Fight(arcanist("A1", BOLT, effects_used=5), one("D1"))
    fight.do(None, "Load Distribution")
    assert not fight["a"].ready
    fight.next_round()
    assert fight.dice("Bolt").startswith("6D")


@pytest.mark.parametrize(
    ("keys", "at", "threshold"),
    [
        ({"power": "bane", "inflicts": "shaken"}, "G1", 2),
        ({"power": "bane", "inflicts": "shaken"}, "H1", 3),
        ({"area": 10}, "G1", 3),
        ({"area": 10}, "M1", 4),
        ({"area": 20}, "G1", 4),
        ({"area": 5}, "N1", 5),
        ({"area": 30}, "G1", 5),
        ({"area": 30, "threshold": 2}, "G1", 2),
    ],
)
def test_scope_thresholds(keys, at, threshold):
    assert f"Th{threshold}," in Fight(caster("A1", power("P", **keys)), one(at)).dice("P")


def test_an_area_deals_its_successes_to_all_inside_and_a_save_halves_them():
    fight = Fight([caster("A1", BURST), one("E2")], [one("E1"), one("F1"), one("H1")])
    fight.do(None, "Burst", rolls=[5, 0, 3, 2])
    assert [fight[id].hp for id in "bxyz"] == [15, 18, 15, 20]


def test_forecasts_of_powers_agree_with_play():
    fight = Fight(caster("A1", BURST), one("E1", resists=["fire"]))
    burst = fight.order(None, "Burst")
    forecast = fight.rules.forecast(fight.state, fight["a"], burst.action, burst.to, 0, fight["x"])
    assert {amount: p for amount, p in enumerate(forecast.chances) if p} == pytest.approx(fight.odds("Burst"))


def test_a_bane_meets_its_threshold_and_allows_a_save():
    for rolls, left in (([1], []), ([2, 2], []), ([2, 1], ["staggered"])):
        fight = Fight(caster("A1", HEX), one("D1"))
        fight.do(None, "Hex", rolls=rolls)
        assert (fight.conditions("x"), fight["x"].hp) == (left, 20)


def test_a_targeted_power_adds_its_condition_by_beating_defense_by_two():
    for rolls, left in (([3], []), ([4, 1], ["shaken"])):
        fight = Fight(caster("A1", power("Bolt", inflicts="shaken")), one("D1"))
        fight.do(None, "Bolt", rolls=rolls)
        assert fight.conditions("x") == left


def test_a_boon_adds_to_the_next_save_only():
    fight = Fight(
        caster("A1", power("Luck", power="boon", dice=2)), one("B1", actions=[{**SWORD, "inflicts": "shaken"}])
    )
    assert "Th2," in fight.dice("Luck", target="a")
    fight.do(None, "Luck", "a", rolls=[2])
    fight.advance()
    assert "(5D)" in fight.brief(who="x", target="a").reply
    fight.do(None, "Sword", "a", who="x", rolls=[2, 2])
    assert fight["a"].boon == 0


def test_resistance_takes_two_from_its_damage_type():
    fight = Fight([caster("A1", power("Skin", power="resistance", against="fire")), one("C1")], caster("E1", BOLT))
    assert ("Th3," in fight.dice("Skin", target="a"), "Th4," in fight.dice("Skin", target="b")) == (True, True)
    fight.do(None, "Skin", "a", rolls=[3])
    fight.advance()
    fight.advance()
    fight.do(None, "Bolt", "a", who="x", rolls=[5])
    assert fight["a"].hp == 17


@pytest.mark.parametrize(("tradition", "hp"), [("fire", 17), ("water", 14)])
def test_a_ward_stops_one_power_of_its_category(tradition, hp):
    fight = Fight(caster("A1", power("Ward", power="ward", against="force")), caster("E1", BOLT, tradition=tradition))
    fight.do(None, "Ward", "a", rolls=[4])
    for _ in range(2):
        fight.advance()
        fight.do(None, "Bolt", "a", who="x", rolls=[3])
        fight.advance()
    assert fight["a"].hp == hp


def test_a_reaction_cuts_one_hit_a_round():
    fight = Fight(caster("B2", power("Parry", power="reaction")), [one("A2"), one("C2")])
    fight.advance()
    fight.do(None, "Sword", "a", who="x", rolls=[4, 1, 3])
    fight.advance()
    fight.do(None, "Sword", "a", who="y", rolls=[4])
    assert fight["a"].hp == 15


@pytest.mark.parametrize(
    ("area", "wild", "result"),
    [
        (0, [2], (20, 20, [], "A3")),
        (0, [1, 3], (17, 20, [], "A3")),
        (5, [1, 6], (14, 20, ["shaken"], "A1")),
        (30, [1, 6], (14, 14, ["shaken"], "A1")),
    ],
)
def test_three_grades_of_backlash(area, wild, result):
    fight = Fight([caster("A1", power("P", area=area)), one("B1")], one("F1"))
    fight.do(None, "P", end="A3", rolls=[0, *wild])
    fight.next_round()
    assert (fight["a"].hp, fight["b"].hp, fight.conditions(), fight.at()) == result
    assert (fight.refusal(None, "P") != "") == (area == 30)
    fight.do()
    fight.next_round()
    assert (fight.refusal(None, "P"), fight.conditions()) == ("", [])


@pytest.mark.parametrize(("save", "hp"), [(4, 14), (3, 20)])
def test_a_formation_working_pools_successes_unless_a_wound_breaks_it(save, hp):
    fight = Fight([arcanist("A1", WORKING), arcanist("A2", BOLT)], one("G1"))
    fight.do(None, "Working", rolls=[2])
    fight.advance()
    fight.do(None, "Contribute", "a", who="b", rolls=[4])
    fight.advance()
    fight.do(None, "Bow", "b", who="x", rolls=[2, save])
    assert fight["x"].hp == 20
    fight.advance([0])
    assert (fight["x"].hp, fight["b"].contribution) == (hp, 0)


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        (caster("A1", WORKING), "Consortium Arcanism"),
        (caster("A1", power("P", power="ward", against="fire")), "force, form or resonance"),
        (caster("A1", power("P", power="bane")), "a bane needs"),
        (caster("A1", {**SWORD, "area": 5}), "only a power"),
        (caster("A1", BOLT, tradition="fyre"), "no tradition"),
    ],
)
def test_an_impossible_power_names_its_rule(member, cause):
    with pytest.raises(InputError, match=cause):
        Fight(member, one("D1"))


@pytest.mark.parametrize("seed", range(4))
def test_random_play_with_powers_stays_legal(seed):
    heroes = [arcanist("A1", WORKING, HEX), arcanist("A2", BOLT, power("Parry", power="reaction")), one("B3")]
    foes = [caster("D1", BURST, traits=["practiced-channel"]), one("C3", ["accorded"], lineage="daza")]
    fight = Fight(heroes, foes, "\n".join(["....."] * 4), rules={"criticals": True})
    rules, state, policy = fight.rules, fight.state, Random(fight.rules, seed)
    state.dice = SeededDice(seed)
    for unit in turns(rules, state, rounds=14):
        order = policy.order(state, unit)
        assert rules.refusal(state, order) == ""
        rules.apply(state, order)
        assert all((each.hp == 0) == bool(each.out) for each in state.units)
