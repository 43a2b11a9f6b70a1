"""Detours are cached and flooded, and trees are grown by halves. None of that may change an answer."""

import json
import random

import networkx as nx
import pytest

from encounters.core.board.graph import terrain_graph
from encounters.core.board.places import OUT_OF_REACH, node_of
from encounters.core.orders import Order, move
from encounters.files.load import parse_encounter
from policies.moving import close_on

SIDES = {"vagabond": ("Fighter 1", "Guard"), "andrus": ("Tide Guard", "Corsair")}


def encounter(game, side, seed):
    draw = random.Random(seed)
    grid = ["".join(draw.choices(".#", (4, 1), k=side)) for _ in range(side)]
    hero, foe = SIDES[game]
    groups = [{"side": "heroes", "members": [hero]}, {"side": "foes", "members": [{"is": foe, "count": 9}]}]
    return parse_encounter(json.dumps({"ruleset": game, "map": {"grid": grid}, "groups": groups}), "maze.json")


def shuffle(state, draw, units):
    board = state.board
    for unit in units:
        free = [place for place in board.places if board.fits(place, 1) and state.has_room(unit, place)]
        state.put(unit, draw.choice(free))


@pytest.mark.parametrize("seed", range(3))
def test_a_walk_costs_its_shortest_way_round_the_enemy_as_they_move(seed):
    fight, draw = encounter("vagabond", 9, seed), random.Random(seed)
    rules, graph = fight.build(), terrain_graph(fight.ground)
    state = rules.new_state()
    hero, *foes = state.units
    for _ in range(8):
        shuffle(state, draw, draw.sample([hero, *foes], 2))
        rules.give_turn(state, hero)
        routes = rules.routes(state, hero, False)
        clear = nx.restricted_view(graph, [node_of(foe.at) for foe in foes], [])
        feet = nx.single_source_dijkstra_path_length(clear, node_of(hero.at), routes.feet(), "feet")
        for node in draw.sample(sorted(graph), len(graph)):
            place = state.board.places[node]
            assert routes.cost(place) == feet.get(node, OUT_OF_REACH)
            if node in feet:
                assert nx.path_weight(clear, [node_of(step) for step in routes.path(place)], "feet") == feet[node]
        assert {node_of(place) for place in routes.places()} == set(feet)


@pytest.mark.parametrize(("game", "side"), [("andrus", 9), ("vagabond", 42)])
def test_a_way_does_not_depend_on_what_was_asked_before(game, side):
    """42 x 42 is too big for every tree to be kept."""
    fight, draw = encounter(game, side, 1), random.Random(1)
    used = fight.build()
    state = used.new_state()
    hero, *foes = state.units

    def ways(rules, state):
        walker, *others = state.units
        routes = rules.routes(state, walker, False)
        return [list(routes.path(place)) for place in routes.places()], [close_on(routes, one) for one in others[:3]]

    for _ in range(3):
        shuffle(state, draw, foes[:3])
        used.give_turn(state, hero)
        dashing = used.routes(state, hero, True)
        for place in dashing.places():
            dashing.cost(place)
        fresh = fight.build_on(state.board, fight.creatures())
        twin = fresh.new_state()
        twin.load(state)
        assert ways(used, state) == ways(fresh, twin)


@pytest.mark.parametrize("game", SIDES)
def test_held_routes_keep_their_answers_while_other_questions_are_asked(game):
    rules, draw = encounter(game, 12, 2).build(), random.Random(2)
    state = rules.new_state()
    shuffle(state, draw, state.units)
    for unit in state.units:
        rules.give_turn(state, unit)
    hero, *foes = state.units

    def answer(routes, place):
        feet = routes.cost(place)
        return feet, None if feet == OUT_OF_REACH else list(routes.path(place))

    def ask_about(foe):
        far = draw.choice(list(rules.routes(state, foe, True).places()))
        assert not rules.refusal(state, move(foe.index, far, True))
        rules.estimates.peril(state, foe, move(foe.index, far, True))
        rules.routes_after(state, foe, Order(foe.index, foe.at), 0).places()

    held = rules.routes(state, hero, False), rules.routes_after(state, hero, Order(hero.index, hero.at), 10)
    expected = [{place: answer(routes, place) for place in state.board.places} for routes in held]
    assert expected[0] != expected[1]
    for place in draw.sample(list(state.board.places), 40):
        for routes, answers in zip(held, expected, strict=True):
            ask_about(draw.choice(foes))
            assert answer(routes, place) == answers[place]
