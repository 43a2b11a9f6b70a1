from statistics import fmean

import pytest
from andrus_casters import BOLT, arcanist, caster
from andrus_fights import Fight, one

from encounters.andrus.state import STAGGERED, names
from encounters.core.dice import every_outcome


def pair(before, hero):
    """A hero as one fight ended, and the next fight."""
    return Fight(before, one("Z9"))["a"], Fight(hero, one("Z9"))


def walk_on(before, fight, *rests):
    fight.rules.rests.carry_over(fight.state, fight["a"], before)
    for rest in rests:
        fight.rules.rests.rest(fight.state, fight["a"], rest)
    return fight["a"]


@pytest.mark.parametrize(
    ("hp", "rests", "left"),
    [(5, [], 5), (5, ["short-rest"], 8), (19, ["short-rest"], 20), (5, ["long-rest"], 8), (1, ["full-rest"], 20)],
)
def test_a_rest_heals_body_up_to_the_maximum(hp, rests, left):
    assert walk_on(*pair(one("A1", hp=hp), one("A1")), *rests).hp == left


def test_a_long_rest_adds_a_d6_for_each_fortitude_die():
    before, fight = pair(one("A1", hp=7, talents={"fortitude": 2}), one("A1", talents={"fortitude": 2}))

    def night(dice):
        fight.state.dice = dice
        return walk_on(before, fight, "long-rest").hp

    by_hand = fmean(min(7 + 3 + first + second, 20) for first in range(1, 7) for second in range(1, 7))
    assert sum(hp * chance for hp, chance in every_outcome(night)) == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("rests", "left"),
    [([], ["exhausted", "staggered"]), (["short-rest"], ["exhausted", "staggered"]), (["long-rest"], [])],
)
def test_only_extended_conditions_outlast_a_fight_and_a_long_rest_ends_them(rests, left):
    worn = one("A1", ["staggered", "exhausted", "shaken", "hindered", "slowed", "immobilized", "prone", "frightened"])
    assert names(walk_on(*pair(worn, one("A1")), *rests).conditions) == left


def test_a_condition_laid_on_for_one_turn_is_not_extended():
    before, fight = pair(one("A1", ["staggered"]), one("A1"))
    before.brief = STAGGERED
    assert walk_on(before, fight).conditions == 0


@pytest.mark.parametrize(
    ("hero", "rests", "left"),
    [(caster, [], (5, True)), (arcanist, [], (5, False)), (caster, ["short-rest"], (0, False))],
)
def test_strain_and_the_one_recovery_wait_for_a_short_rest(hero, rests, left):
    before, fight = pair(hero("A1", BOLT), hero("A1", BOLT))
    before.effects, before.tried_recovery = 5, True
    unit = walk_on(before, fight, *rests)
    assert (unit.effects, unit.tried_recovery) == left


def test_no_rest_cures_an_infection():
    before, fight = pair(one("A1"), one("A1"))
    before.infected = True
    assert fight.rules.rests.carried(walk_on(before, fight, "full-rest")) == {"Infected": 1}
