from itertools import islice

import pytest
from arena import suite
from arena.balance import Goal, settle
from arena.fights import GAMES
from arena.miner import Miner
from arena.runner import Runner

from encounters.core.dice import SeededDice
from encounters.core.orders import Order
from encounters.files.load import parse_encounter
from policies.policy import Plan

DUEL = """
ruleset: vagabond
map: {grid: ["....."]}
creatures:
  Ogre: {hp: 1, actions: [{name: Club, damage: d4+90}]}
groups:
  - {side: heroes, members: [{is: Hunter 1, at: A1}]}
  - {side: foes, doctrine: ruthless, members: [{is: Ogre, at: E1}]}
turn: foes
"""


def fights_of(name, game, half, count):
    (series,) = suite.series_of(name, game, {})
    return list(islice(series.balanced(half, suite.read_settings(suite.OURS)[series.name]), count))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["even", "typical", "interplay", "formations"])
def test_a_suite_has_two_separate_halves_and_every_kind_of_fight_loads(name, game):
    tuning, report = (fights_of(name, game, half, suite.FIGHTS_A_HALF) for half in suite.HALVES)
    assert len({fight.name for fight in tuning + report}) == 2 * suite.FIGHTS_A_HALF
    kinds = {fight.kind: fight.encounter() for fight in report}
    assert set(kinds) == set(suite.series_of(name, game, {})[0].kinds)


def test_a_setting_is_found_by_bisection_and_kept_while_it_fits():
    goal = Goal(lambda setting: setting / 10, 0.2, 0.4)
    assert settle(lambda setting: setting, range(1, 20), goal) == 3
    assert settle(lambda setting: setting, range(1, 20), goal, last=4) == 4
    assert settle(lambda setting: setting, [1, 5, 6], goal) is None


def test_a_log_that_was_cut_short_resumes_to_the_same_results(tmp_path):
    fights, log = fights_of("even", "andrus", "tuning", 1), tmp_path / "log"
    whole = Runner("book", None, log).results(fights, ["book"], range(4))
    log.write_text(log.read_text()[:-9])
    assert (Runner("book", None, log).results(fights, ["book"], range(4)) == whole).all()
    assert len(log.read_text().split("]]")) == 5


def test_the_miner_finds_the_blow_that_a_plan_passes_up():
    rules = parse_encounter(DUEL).build()
    state = rules.new_state()
    state.dice = SeededDice(1)
    rules.begin(state)
    (ogre,) = rules.to_act(state)
    miner = Miner(rules, state, Plan([Order(ogre.index, ogre.at)], deliberate=frozenset([ogre.index])))
    change = miner.best_change(200)
    assert change.order.action.name == "Club"
    assert miner.confirmed_gain(change, 0.05) > 0.2
