"""A group acts as its doctrine has it, whichever policy plays it."""

from functools import partial

import pytest
from vagabond_fights import Table, foe, hero

from planner.search.effort import Effort
from planner.search.mastermind import Mastermind
from policies.veteran.appraisal import appraise
from policies.veteran.policy import Veteran

both = pytest.mark.parametrize(
    "policy", [Veteran, partial(Mastermind, effort=Effort(rollouts=80))], ids=["veteran", "mastermind"]
)


def under(doctrine, **units):
    return Table(groups={"Foes": {"doctrine": doctrine}}, **units)


def targets(table, policy):
    return {table.state.units[order.target].id for order in table.plan(policy).values() if order.action}


@both
@pytest.mark.parametrize(("doctrine", "target"), [("mindless", "near"), ("pack", "weak"), (None, "weak")])
def test_the_mindless_go_for_the_nearest_and_others_for_the_wounded(policy, doctrine, target):
    table = under(doctrine, near=hero("E5", hp=12), weak=hero("J5", hp=12, current=2), one=foe("F5", hp=12))
    assert targets(table, policy) == {target}


@both
def test_the_mindless_do_not_walk_off_to_flank(policy):
    units = {"ann": hero("E5", hp=9), "bo": hero("I5", hp=9), "one": foe("D5", hp=9), "two": foe("H5", hp=9)}
    orders = under("mindless", **units).plan(policy).values()
    assert {(order.target, order.to == order.end) for order in orders} == {(0, True), (1, True)}
    assert len(targets(under("pack", **units), Veteran)) == 1


@both
@pytest.mark.parametrize("dangerous", ["ann", "bo"])
def test_a_pack_cannot_tell_who_matters_most(policy, dangerous):
    """Bo is a little more hurt. Whoever is dangerous hits far harder than the other."""

    def table(doctrine):
        heroes = {"ann": hero("E3", hp=9, weapons=["dagger"]), "bo": hero("E7", hp=9, current=8, weapons=["dagger"])}
        heroes[dangerous] |= {"weapons": ["greatsword"]}
        return under(doctrine, **heroes, one=foe("H4", hp=12), two=foe("H6", hp=12))

    assert targets(table({"like": "pack", "withdraws_below": 0}), policy) == {"bo"}
    assert targets(table({"like": "soldier", "withdraws_below": 0}), Veteran) == {dangerous}


def test_only_a_group_that_values_its_skin_backs_away_after_a_shot():
    def moves(skin):
        table = under({"skin": skin}, ann=hero("A5"), rat=foe("D5", {"attack": "ranged"}, hp=3))
        return table.plan(Veteran)["rat"].end != table["rat"].at

    assert (moves(0), moves(1)) == (False, True)


def test_a_taste_for_kills_changes_the_target():
    """A d6 never drops the one with 7 HP, who is much the more dangerous."""

    def target(kills):
        heroes = {"ann": hero("E4", hp=7, weapons=["greatsword"]), "bo": hero("E6", hp=5, weapons=["dagger"])}
        return targets(under({"kills": kills, "skin": 0}, **heroes, rat=foe("F5")), Veteran)

    assert (target(0), target(10)) == ({"ann"}, {"bo"})


def test_one_group_s_doctrine_does_not_rub_off_on_the_next():
    table = Table(
        groups={"Dead": {"doctrine": "mindless"}},
        near=hero("E5"),
        weak=hero("J5", current=2),
        zombie=foe("F5", group="Dead"),
        thug=foe("F4"),
    )
    assert table.state.doctrines[table["thug"].group].name == "ruthless"
    veteran, aimed = Veteran(table.rules, 1), []
    for name in ("zombie", "thug"):
        table.rules.give_turn(table.state, table[name])
        aimed.append(veteran.order(table.state, table[name]).target)
    assert aimed == [table["near"].index, table["weak"].index]


@pytest.mark.parametrize("condition", ["restrained", "prone", "blinded", "invisible"])
def test_a_passing_condition_does_not_change_what_a_unit_is_worth(condition):
    def appraised(conditions):
        table = Table(ann=hero(conditions=conditions), rat=foe("H5", conditions=conditions))
        return [(own.threat, own.softness) for own in appraise(table.rules)]

    assert appraised([condition]) == appraised([])
