from collections import Counter
from math import sqrt

import pytest
from andrus_ships import at_sea, read, ships_file

from encounters.andrus.ships import engagement as rules
from encounters.core.scenario import FOES, HEROES
from planner.ships.captain import Captain
from planner.ships.voyage import Voyage, heroes_win_boarding


def best(heroes_win=0.5, **keys):
    now = at_sea(**keys)
    return Captain(now, heroes_win).prospects(now)[0]


def voyage(**keys):
    encounter = read(ships_file(**keys))
    return Voyage(encounter, encounter.build().scenario)


def test_the_odds_of_a_last_round_are_exact():
    hit = 68 / 162
    now = at_sea(heroes={"hull": 1, "aim": "sink"}, foes={"hull": 1, "aim": "sink"}, rules={"ship_rounds": 1})
    # The heroes would lose on deck, so after a miss they fire back.
    fire = next(one for one in Captain(now, 0.0).prospects(now) if one.order == "fire")
    assert fire.holes_enemy == pytest.approx(hit)
    assert fire.is_holed == pytest.approx((1 - hit) * hit)
    assert fire.is_left_alone == pytest.approx((1 - hit) ** 2)


def test_a_strong_company_boards_and_a_weak_one_does_not():
    assert best(heroes_win=0.05).order == "board"
    assert best(heroes_win=0.95).order != "board"


def test_a_ship_that_means_to_escape_runs_when_it_has_the_wind():
    prospect = best(range="distant", foes={"aim": "escape"})
    assert (prospect.order, prospect.escapes) == ("run", 1)


def test_a_warship_shoots_from_far_to_sink_a_crew_that_would_board_it():
    keys = {"heroes": {"class": "supply-boat", "aim": "escape"}, "foes": {"class": "warship", "aim": "sink"}}
    assert best(range="distant", **keys).order == "close"
    assert best(heroes_win=0.9, range="far", **keys).order == "fire"
    assert best(heroes_win=0.9, **keys).order == "run"


def test_the_captains_odds_agree_with_play():
    sailed = voyage(range="far", heroes={"aim": "escape", "hull": 7}, foes={"aim": "sink", "hull": 5, "catapults": 1})
    prospect, fights = sailed.captain.prospects(sailed.opening)[0], 1500
    ends = [sailed.sail(("veteran", "veteran"), 7, number) for number in range(fights)]
    seen = Counter((end.ending, end.subject) for end in ends)
    for count, chance in [
        (seen[rules.HOLED, HEROES], prospect.holes_enemy),
        (seen[rules.HOLED, FOES], prospect.is_holed),
        (seen[rules.BOARDED, HEROES] + seen[rules.BOARDED, FOES], prospect.boarding),
        (seen[rules.ESCAPED, HEROES], prospect.is_left_alone),
    ]:
        assert abs(count - fights * chance) <= 4 * sqrt(fights * chance * (1 - chance)) + 1


@pytest.mark.parametrize("policy", ["random", "book", "veteran"])
@pytest.mark.parametrize("aim", ["sink", "take", "escape"])
def test_every_policy_gives_legal_orders_to_an_end(policy, aim):
    sailed = voyage(range="distant", windward=None, foes={"aim": aim, "class": "skiff"}, rules={"ship_rounds": 6})
    for number in range(20):
        end = sailed.sail((policy, policy), 1, number)
        assert 1 <= end.round <= 6
        assert (min(end.hulls) == 0) == (end.ending == rules.HOLED)


def test_twice_the_crew_is_four_times_the_strength():
    scenario = read(ships_file(heroes={"crew": {"is": "Hand", "count": 8}})).build().scenario
    assert heroes_win_boarding(scenario) == pytest.approx(64 / 65)
