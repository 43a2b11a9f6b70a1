"""Ship against ship. By default the ships are at Near and the foes are windward, so they act first."""

import pytest
from andrus_ships import at_sea, rolling

from encounters.andrus.ships import engagement as rules
from encounters.andrus.ships.engagement import BOARD, CLOSE_IN, FIRE, RAKE, RUN
from encounters.core.dice import Question, every_outcome
from encounters.core.scenario import FOES, HEROES, NOBODY


def after(order, *results, **keys):
    now = rolling(at_sea(**keys), *results)
    now.apply(order)
    return now


def asked(order, *results, **keys):
    with pytest.raises(Question) as question:
        after(order, *results, **keys)
    return question.value.roll.label


def leeward(**keys):
    now = at_sea(windward="heroes", **keys)
    now.waiting = [FOES]
    return now


@pytest.mark.parametrize(
    ("name", "hull", "crew", "is_fast", "platforms"),
    [
        ("River Skiff", 8, (3, 6), True, 0),
        ("Merchant Caravel", 18, (8, 15), False, 1),
        ("Sereindal Fleet Warship", 28, (20, 40), False, 2),
        ("Kyne Daas Supply Boat", 12, (4, 8), False, 0),
    ],
)
def test_the_four_classes(name, hull, crew, is_fast, platforms):
    ship = at_sea(foes={"class": name}).ships[FOES]
    assert (ship.hull, (ship.kind.least_crew, ship.kind.most_crew), len(ship.platforms)) == (hull, crew, platforms)
    assert (ship.helm.label, ship.contest.label) == ("5D", "6D" if is_fast else "5D")


@pytest.mark.parametrize(
    ("heroes", "foes", "before", "windward"),
    [(3, 2, "foes", HEROES), (2, 0, "foes", FOES), (3, 3, "foes", FOES), (3, 4, "heroes", FOES), (2, 1, None, NOBODY)],
)
def test_the_wind_goes_to_the_better_helm_at_threshold_three(heroes, foes, before, windward):
    now = rolling(at_sea(windward=before), heroes, foes)
    now.contest()
    assert now.windward == windward
    assert now.waiting == ([FOES, HEROES] if windward == FOES else [HEROES, FOES])


def test_the_helm_uses_navigation_if_that_is_better():
    assert at_sea(hand={"talents": {"survival": 1, "navigation": 4}}).ships[FOES].helm.label == "6D"


def test_the_windward_ship_closes_holds_or_disengages_with_no_roll():
    unarmed = {"range": "far", "foes": {"bolt-casters": 0}}
    ranges = [after(order, **unarmed).range for order in (CLOSE_IN, FIRE, RUN)]
    assert ranges == [rules.AT_NEAR, rules.AT_FAR, rules.AT_DISTANT]


def test_the_leeward_ship_cannot_disengage():
    now = leeward()
    with pytest.raises(ValueError, match="only the windward ship"):
        now.apply(RUN)
    assert now.waiting == [FOES]


@pytest.mark.parametrize(("helm", "band"), [(2, rules.AT_FAR), (3, rules.AT_NEAR)])
def test_the_leeward_ship_closes_on_a_helm_roll(helm, band):
    now = rolling(leeward(range="far"), helm, 0)
    now.apply(CLOSE_IN)
    assert now.range == band


@pytest.mark.parametrize(("aim", "winner"), [("escape", FOES), ("take", HEROES)])
def test_running_from_distant_escapes_and_wins_only_if_that_was_the_aim(aim, winner):
    now = after(RUN, range="distant", foes={"aim": aim})
    assert (now.ending, now.subject, now.winner()) == (rules.ESCAPED, FOES, winner)


def test_a_ship_comes_alongside_from_near():
    assert at_sea(range="far").legal(FOES) == [FIRE, CLOSE_IN, RUN]
    now = after(BOARD)
    assert (now.range, now.ending, now.winner()) == (rules.ALONGSIDE, rules.BOARDED, NOBODY)


def test_a_skiff_boards_from_leeward_with_no_roll():
    assert leeward().helm_threshold(FOES, BOARD) == 3
    now = rolling(leeward(foes={"class": "skiff"}))
    now.apply(BOARD)
    assert now.ending == rules.BOARDED


def test_a_stern_rake_takes_threshold_four():
    assert (asked(RAKE, 4), asked(RAKE, 4, 2)) == ("4D with Advantage", "2d6")
    assert (asked(RAKE, 3), asked(RAKE, 3, 2)) == ("4D with Disadvantage", "d6")
    now = rolling(leeward(), 4, 2, 11)
    now.apply(RAKE)
    assert (now.windward, now.hulls) == (FOES, [7, 18])


def test_a_lost_manoeuvre_gives_up_the_wind_or_forces_the_ship_alongside():
    assert after(RAKE, 3, 0).windward == HEROES
    fouled = after(RAKE, 0)
    assert (fouled.ending, fouled.subject) == (rules.BOARDED, HEROES)


@pytest.mark.parametrize("weapon", ["bolt-casters", "catapults", "ballistae"])
@pytest.mark.parametrize(("band", "threshold"), [("near", 2), ("far", 3), ("distant", 4)])
def test_each_platform_hits_by_range_for_a_d6_of_hull(weapon, band, threshold):
    now = after(FIRE, threshold - 1, threshold, 5, range=band, foes={"bolt-casters": 0, weapon: 2})
    assert now.hulls == [13, 18]
    assert [event.damage for event in now.sink if isinstance(event, rules.Fired)] == [0, 5]


def test_a_shot_has_exact_odds():
    def damage(dice):
        now = opening.copy()
        now.dice = dice
        now.apply(FIRE)
        return 18 - now.hulls[HEROES]

    opening = at_sea()
    # Two successes on 4D, by the Wild Die's face: 6 always, 5 in 19/27, 2 to 4 in 7/27 and 1 in 1/27.
    assert sum(dealt * chance for dealt, chance in every_outcome(damage)) == pytest.approx(3.5 * 68 / 162)


def test_guns_have_disadvantage_under_way_and_are_silent_in_a_run():
    assert (asked(FIRE, range="far"), asked(CLOSE_IN, range="far")) == ("4D", "4D with Disadvantage")
    assert after(RUN).hulls == [18, 18]


def test_each_platform_needs_a_gunner_besides_the_helm():
    ship = at_sea(foes={"catapults": 9}).ships[FOES]
    assert (len(ship.platforms), ship.unmanned) == (3, 7)


@pytest.mark.parametrize(
    ("sea", "traits", "guns", "helm"),
    [
        ("heavy", [], "4D", "5D"),
        ("storm", [], "4D with Disadvantage", "5D"),
        ("storm", ["sea-legs"], "4D", "5D"),
        ("extreme", ["sea-legs"], "2D", "3D"),
    ],
)
def test_the_sea_bears_on_guns_and_helm(sea, traits, guns, helm):
    keys = {"sea": sea, "hand": {"traits": traits}}
    assert (asked(FIRE, **keys), asked(RAKE, **keys)) == (guns, helm)


@pytest.mark.parametrize(
    ("sea", "hours"), [("calm", 4), ("moderate", 4), ("heavy", 4), ("storm", 0), ("extreme", 0)]
)  # fmt: skip
def test_at_no_hull_a_ship_sinks_in_hours_or_at_once(sea, hours):
    now = after(FIRE, 2, 6, 4, sea=sea, heroes={"hull": 5})
    assert now.sink[-1] == rules.Ended(rules.HOLED if hours else rules.SUNK, HEROES, hours)
    assert (now.hulls[HEROES], now.winner()) == (0, FOES)


def test_an_armored_hull_turns_damage_only_if_the_gm_says_so():
    warship = {"class": "warship"}
    assert after(FIRE, 2, 5, heroes=warship).hulls[HEROES] == 23
    assert after(FIRE, 2, 5, heroes=warship, rules={"hull_armor": 2}).hulls[HEROES] == 25
    assert after(FIRE, 2, 5, rules={"hull_armor": 2}).hulls[HEROES] == 13


def test_the_ships_part_when_the_rounds_run_out():
    now = after(FIRE, 0, 0, rules={"ship_rounds": 1})
    assert now.ending == rules.SAILING
    now.apply(FIRE)
    assert (now.ending, now.winner()) == (rules.PARTED, NOBODY)
