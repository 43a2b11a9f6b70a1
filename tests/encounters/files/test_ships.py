"""The `ships` key, and the deck fight that it makes."""

from collections import Counter
from itertools import product

import pytest
from andrus_ships import HAND, read, ships_file

from encounters.andrus.rules.turns import roll_initiative
from encounters.andrus.ships.engagement import CLASSES
from encounters.core.board.places import row
from encounters.core.board.terrain import ALOFT, HOLD, WATER
from encounters.core.dice import SeededDice
from encounters.files.andrus.ships import open_engagement
from encounters.files.errors import InputError


def full(name):
    return {"class": name, "crew": {"is": "Hand", "count": CLASSES[name].most_crew}}


@pytest.mark.parametrize(("ours", "theirs"), list(product(CLASSES, repeat=2)))
def test_any_two_full_crews_start_on_their_own_decks(ours, theirs):
    rules = read(ships_file(heroes=full(ours), foes=full(theirs))).build()
    state = rules.new_state()
    heroes, foes = ([unit.at for unit in state.side(side)] for side in (0, 1))
    assert (len(set(heroes)), len(set(foes))) == (CLASSES[ours].most_crew, CLASSES[theirs].most_crew)
    assert WATER not in map(state.board.terrain_at, heroes + foes)
    assert min(map(row, foes)) - max(map(row, heroes)) == (2 if "river-skiff" in (ours, theirs) else 1)


@pytest.mark.parametrize(
    ("name", "levels"),
    [("skiff", set()), ("supply-boat", {HOLD}), ("caravel", {HOLD, ALOFT}), ("warship", {HOLD, ALOFT})],
)
def test_the_levels_of_each_deck_plan(name, levels):
    board = read(ships_file(heroes={"class": name}, foes={"class": name})).build().scenario.board
    assert set(board.terrain) & {HOLD, ALOFT} == levels


def test_unnamed_crew_make_up_the_least_company_in_even_squads():
    data = ships_file(foes={"class": "warship", "crew": None})
    data["groups"] = [{"side": "foes", "members": [{"is": "Hand", "count": 3}]}]
    foes = [one for one in read(data).members if one.group == 0]
    assert list(Counter(one.squad for one in foes).values()) == [3, 5, 4, 4, 4]


def test_a_squad_rolls_initiative_once():
    state = read(ships_file(foes=full("merchant-caravel"))).build().new_state()
    for seed in range(10):
        state.dice = SeededDice(seed)
        squads = [state.scenario.members[index].squad for index in roll_initiative(state)]
        assert squads == sorted(squads, key=squads.index)


def test_the_helm_is_the_one_named_or_else_the_best():
    def helm(**keys):
        data = ships_file(heroes=keys)
        data["creatures"]["Pilot"] = HAND | {"wit": 5}
        data["groups"] = [{"side": "heroes", "members": ["Pilot"]}]
        encounter = read(data)
        return open_engagement(encounter, encounter.build().scenario).ships[0].helm.label

    assert (helm(), helm(helm="Tern A 2")) == ("8D", "5D")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ships_file(foes={"class": "merchant carvel"}), 'Did you mean "merchant-caravel"?'),
        (ships_file(foes={"crew": 16}), "a Merchant Caravel has a crew of at most 15, not 16"),
        (ships_file(foes={"helm": "tern-a-1"}), 'nobody standing on this ship has the id "tern-a-1"'),
        (ships_file(foes={"name": "tern"}), "both ships are called"),
        (ships_file(foes={"hull": 0}), '"hull" must be at least 1'),
        (ships_file(foes={"crew": 0}), "the foes have nobody"),
        (ships_file(foes={"class": "skiff"}, hand={"size": "huge"}), "has no room for"),
        (ships_file() | {"ruleset": "vagabond"}, '"ships" is for Andrus'),
        (ships_file() | {"groups": [7, {"side": "foes", "members": {"count": "x"}}]}, '"is" is missing'),
    ],
)
def test_faults_in_ships(data, cause):
    with pytest.raises(InputError) as error:
        read(data)
    assert cause in str(error.value)
    assert error.value.problems[0].line
