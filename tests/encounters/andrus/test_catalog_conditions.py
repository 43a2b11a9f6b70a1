import pytest
from andrus_fights import BOW, DECK, SWORD, Fight, one

from encounters.files.errors import InputError

TRIP = {**SWORD, "inflicts": "prone"}
BASH = {"name": "Bash", "attack": "melee", "pool": "body+strike", "bash": True}
BOLT = {"name": "Bolt", "attack": "cast", "pool": "wit+4"}


@pytest.mark.parametrize(
    ("conditions", "sword", "bow"),
    [
        (["shaken"], 5, 5),
        (["hindered"], 5, 6),
        (["staggered"], 4, 6),
        (["slowed"], 6, 5),
        (["shaken", "frightened"], 4, 4),
        (["hindered", "staggered"], 4, 6),
        (["slowed", "immobilized"], 4, 4),
        (["shaken", "hindered", "slowed"], 4, 4),
    ],
)
def test_only_the_worse_of_a_type_counts(conditions, sword, bow):
    fight = Fight(one("A1", conditions), one("B1"))
    assert (fight.dice("Sword")[:2], fight.dice("Bow")[:2]) == (f"{sword}D", f"{bow}D")


def test_staggered_halves_movement_and_slowed_caps_it():
    staggered, slowed = (Fight(one("A1", [name]), one("Z9")) for name in ("staggered", "slowed"))
    assert (staggered.cost("D1"), staggered.cost("E1")) == (15, None)
    assert (slowed.cost("B1"), slowed.cost("C1"), slowed.cost("C1", dash=True)) == (5, None, None)
    assert Fight(one("A1", ["hindered"]), one("Z9")).cost("G1") == 30


def test_shaken_and_hindered_end_with_the_next_turn_and_staggered_stays():
    fight = Fight(one("A1", ["shaken", "hindered", "staggered"]), one("Z9"))
    fight.advance()
    assert fight.conditions() == ["staggered"]


@pytest.mark.parametrize(("successes", "left"), [(1, ["slowed"]), (2, [])])
def test_slowed_ends_on_a_speed_save(successes, left):
    fight = Fight(one("A1"), one("Z9", ["slowed"]))
    fight.advance([successes])
    assert fight.conditions("x") == left


def test_an_attack_inflicts_its_condition_on_a_failed_save():
    for save, left in ((1, ["prone"]), (2, [])):
        fight = Fight(one("A1", actions=[TRIP]), one("B1", ["shaken"]))
        assert "Speed Save Th2 (2D) or is Prone" in fight.brief().reply
        fight.do(None, "Sword", rolls=[2, save])
        assert fight.conditions("x") == [*left, "shaken"]


def test_inflicted_blindness_lasts_one_turn():
    fight = Fight(one("A1", actions=[{**SWORD, "inflicts": "blinded", "save": "none"}]), one("B1"))
    fight.do(None, "Sword", rolls=[2])
    fight.advance()
    assert fight.conditions("x") == ["blinded"]
    fight.advance()
    assert fight.conditions("x") == []


def test_an_accord_lasts_the_wardens_wit_in_rounds():
    fight = Fight(one("A1"), one("B1", wit=2), rules={"accords": [{"who": "a", "warden": "x"}]})
    for _ in range(2):
        assert "Accord" in fight.refusal(None, "Sword")
        fight.do()
        fight.next_round()
    assert fight.refusal(None, "Sword") == ""


@pytest.mark.parametrize(
    ("forbids", "legal"),
    [("harm", "0000"), ("harm-to-warden", "0011"), ("powers", "1010"), ("weapons", "0101")],
)
def test_the_terms_of_an_accord(forbids, legal):
    rules = {"accords": [{"who": "a", "warden": "x", "forbids": forbids}]}
    fight = Fight(one("A1", actions=[SWORD, BOLT]), [one("B1"), one("B2")], rules=rules)
    assert "".join(str(int(not fight.refusal(None, act, who))) for who in "xy" for act in ("Sword", "Bolt")) == legal


def test_the_accorded_make_no_opportunity_attack():
    assert Fight(one("B2"), one("A2", ["accorded"])).risks("H2") == []


def test_a_broken_accord_gives_disadvantage():
    assert "Disadvantage" in Fight(one("A1", ["accorded", "accord-broken"]), one("B1")).dice()


def test_shield_bash_forfeits_the_shield_until_the_next_turn():
    fight = Fight(one("A1", traits=["shield"], actions=[BASH]), one("B1"))
    fight.do(None, "Bash", rolls=[0])
    fight.advance()
    assert fight.dice(who="x", target="a") == "6D against Defense 2"
    fight.advance()
    fight.do()
    fight.advance()
    assert fight.dice(who="x", target="a") == "6D against Defense 3"


@pytest.mark.parametrize(
    ("keys", "defense"),
    [
        ({"lineage": "yusk", "speed": 2}, 2),
        ({"lineage": "dura'kai", "speed": 4, "armor": "light"}, 2),
        ({"natural_armor": "heavy", "armor": "light"}, 3),
    ],
)
def test_the_higher_of_natural_and_worn_armor_counts(keys, defense):
    assert Fight(one("A1"), one("B1", **keys)).dice() == f"6D against Defense {defense}"


def test_a_grapple_restrains_and_its_successes_are_the_threshold_to_escape():
    fight = Fight(one("A1"), one("B1"))
    fight.do(None, "Grapple", rolls=[3])
    fight.advance()
    assert fight.refusal(None, "Sword", "a", who="x") == ""
    fight.do(None, "Break Free", who="x", rolls=[2])
    assert fight.conditions("x") == ["restrained"]
    fight.next_round()
    fight.do()
    fight.advance()
    fight.do(None, "Break Free", who="x", rolls=[3])
    assert fight.conditions("x") == []


def test_a_grapple_ends_when_the_holder_falls_or_leaves():
    for leaves in (True, False):
        fight = Fight([one("A1", hp=1), one("Z9")], one("B1"))
        fight.do(None, "Grapple", rolls=[2])
        if leaves:
            fight.next_round()
            fight.do("A5")
            fight.advance()
        else:
            fight.advance()
            fight.advance()
            fight.do(None, "Sword", "a", who="x", rolls=[2])
        assert fight.conditions("x") == []


def test_the_daza_grip_leaves_only_breaking_free():
    fight = Fight(one("A1", lineage="daza"), one("B1", traits=["grapple-break"]))
    fight.do(None, "Grapple", rolls=[2])
    fight.advance()
    assert fight.refusal(None, "Sword", "a", who="x") == "that action is not available now"
    assert "3D with Advantage" in fight.dice("Break Free", who="x")


def test_stand_is_an_action_only_in_heavy_seas():
    assert Fight(one("A1", ["prone"]), one("B1")).refusal(None, "Stand") != ""
    fight = Fight(one("A1", ["prone"]), one("B1"), DECK, scene={"sea": "heavy"})
    fight.do(None, "Stand")
    assert fight.conditions() == []


def test_criticals_double_a_hit_and_fell_a_fumbler():
    rules = {"criticals": True}
    single = one("A1", actions=[{**BOW, "pool": "1"}])
    assert Fight(single, one("D1"), rules=rules).odds("Bow") == pytest.approx({0: 5 / 6, 4: 1 / 6})
    fight = Fight(one("A1"), one("B1"), rules=rules)
    fight.do(None, "Sword", rolls=[1, 1])
    assert fight.conditions() == ["prone"]


@pytest.mark.parametrize(
    ("keys", "rules", "cause"),
    [
        ({"actions": [BASH]}, {}, "Shield Bash needs"),
        ({"actions": [{**SWORD, "two_handed": True}], "traits": ["shield"]}, {}, "two-handed"),
        ({}, {"accords": [{"who": "a"}]}, "Warden's Wit"),
        ({}, {"accords": [{"who": "nobody", "rounds": 2}]}, "no member has that id"),
    ],
)
def test_an_impossible_condition_names_its_rule(keys, rules, cause):
    with pytest.raises(InputError, match=cause):
        Fight(one("A1", **keys), one("B1"), rules=rules)
