"""An order that takes in several creatures names them all, and says each thing once."""

import json

import foemind
from encounters.core.dice import SeededDice
from encounters.core.events import Acted
from encounters.core.orders import Order
from encounters.files.load import load_encounter
from planner.arguments import find_action, find_unit
from planner.text.turn_plan import order_in_words

STATS = {"might": 5, "dexterity": 4, "awareness": 4, "reason": 3, "presence": 3, "luck": 3}
DAZES = {"do": {"status": "dazed", "for": "Cd4"}}
HOWL = {"name": "Howl", "attack": "cast", "area": "aura", "extent": 30, "save": "will", "riders": [DAZES]}
DARTS = {"name": "Darts", "attack": "ranged", "damage": "d4", "targets": 2}


def fight(folder, *actions, allies=(), speed=0, prone=None):
    heroes = [("ash", "B1", 9), ("fen", "C2", 8), ("ivo", "C3", 4)]
    members = [
        {"is": "Hero", "id": id, "at": at, "hp": hp, "conditions": ["prone"] * (id == prone)} for id, at, hp in heroes
    ]
    data = {
        "ruleset": "vagabond",
        "map": {"grid": ["...."] * 4},
        "creatures": {
            "Hero": {"level": 2, "stats": STATS, "weapons": ["mace"]},
            "Horror": {"hp": 20, "speed": speed, "actions": list(actions)},
            "Stump": {"hp": 20, "speed": 0},
        },
        "groups": [
            {"side": "heroes", "members": members},
            {"side": "foes", "members": [{"is": "Horror", "at": "A1"}, *allies]},
        ],
        "turn": "foes",
    }
    path = folder / "fight.json"
    path.write_text(json.dumps(data), encoding="utf-8")
    return str(path)


def order(path, action):
    turn = foemind.plan(path, policy="veteran", pins=[f"horror: stay, {action}, ash"])
    return next(one for one in turn.orders if one.unit == "horror")


def test_an_action_with_several_targets_names_those_that_the_rules_strike(tmp_path):
    path = fight(tmp_path, DARTS)
    told = order(path, "Darts")
    assert told.targets == ("ash", "ivo")
    assert "Darts at Ash and Ivo (d4)." in told.say
    assert "Each Dodges: Ash on 12+, Favored (Ranged at Close); Ivo on 12+." in told.say

    rules = load_encounter(path)
    state = rules.new_state()
    horror = find_unit(state, "horror")
    rules.give_turn(state, horror)
    state.dice, state.sink = SeededDice(1), []
    rules.apply(state, Order(horror.index, horror.at, find_action(horror, "Darts"), find_unit(state, "ash").index))
    [acted] = [event for event in state.sink if isinstance(event, Acted)]
    assert tuple(state.units[index].id for index in acted.targets) == told.targets


def test_an_area_inside_a_combo_names_all_that_it_catches(tmp_path):
    claw = {"name": "Claw", "attack": "melee", "damage": "d6"}
    told = order(fight(tmp_path, {"name": "Frenzy", "combo": ["Claw", "Howl"]}, claw, HOWL), "Frenzy")
    assert told.targets == ("ash", "fen", "ivo")
    assert "Howl also catches Fen and Ivo. Each saves with Will on 14+." in told.say


def test_what_follows_an_area_is_said_once(tmp_path):
    told = order(fight(tmp_path, HOWL), "Howl")
    assert told.say.count("saves with Will on 14+") == 1
    assert told.say.count("Dazed") == 1


def test_an_ally_in_an_area_is_named_with_what_it_suffers(tmp_path):
    told = order(fight(tmp_path, HOWL, allies=[{"is": "Stump", "at": "A4"}]), "Howl")
    assert "For Ash, Fen and Ivo, if it lands: Dazed" in told.say
    assert "For Stump: Dazed" in told.say


def test_a_dive_strike_says_once_where_it_lands(tmp_path):
    block = {"body": 2, "speed": 4, "wit": 1, "actions": [{"name": "Talons", "attack": "melee", "pool": "speed"}]}
    data = {
        "ruleset": "andrus",
        "map": {"grid": ["....."] * 3},
        "creatures": {"Guard": block, "Raider": {**block, "lineage": "aedyn"}},
        "groups": [
            {"side": "heroes", "members": [{"is": "Guard", "at": "A1"}]},
            {"side": "foes", "members": [{"is": "Raider", "at": "D1+20"}]},
        ],
        "turn": "raider",
    }
    path = tmp_path / "dive.json"
    path.write_text(json.dumps(data), encoding="utf-8")
    [told] = foemind.plan(str(path), policy="veteran", pins=["raider: B1+5, Talons, guard"]).orders
    assert told.end == "B1"
    assert "it lands at B1." in told.say
    assert "Then to" not in told.say


def test_a_grapple_is_explained_by_its_chance_to_hold(tmp_path):
    fight = tmp_path / "fight.yaml"
    fight.write_text(
        "ruleset: andrus\nmap: {grid: [..]}\ncreatures:\n  Tough: {body: 4, speed: 3, wit: 1, health: 9}\ngroups:\n"
        "- {side: heroes, members: [{is: Tough, id: ann, at: A1}]}\n"
        "- {side: foes, members: [{is: Tough, id: bo, at: B1}]}\n"
    )
    (order,) = foemind.plan(fight, policy="veteran", pins=["bo: Grapple, ann"]).orders
    assert "42% to land" in order.sums


AXE = {"name": "Axe", "attack": "melee", "damage": "d8", "range": 10, "properties": ["cleave"]}


def test_cleave_names_its_second_target_and_the_half_damage(tmp_path):
    told = order(fight(tmp_path, AXE), "Axe")
    assert told.targets == ("ash", "ivo")  # Ivo has less HP than Fen.
    assert "Axe at Ash and Ivo (d8). Cleave: half damage to Ivo." in told.say
    assert "Each Blocks on 10+." in told.say


def test_cleave_with_nobody_else_in_reach_is_a_plain_attack(tmp_path):
    told = order(fight(tmp_path, {**AXE, "range": 5}), "Axe")
    assert told.targets == ("ash",)
    assert "Cleave" not in told.say


def test_cleave_reaches_from_where_the_move_ends(tmp_path):
    path = fight(tmp_path, {**AXE, "range": 5}, speed=30)
    [told] = foemind.plan(path, policy="veteran", pins=["horror: B2, Axe, ash"]).orders[:1]
    assert told.targets == ("ash", "ivo")


def test_cleave_inside_a_combo_names_its_second_target(tmp_path):
    told = order(fight(tmp_path, {"name": "Flurry", "combo": ["Axe", "Axe"]}, AXE), "Flurry")
    assert told.targets == ("ash", "ivo")
    assert "Axe also catches Ivo. Cleave: half damage to Ivo. Ivo Blocks on 10+." in told.say


def test_a_part_of_a_combo_that_turns_to_another_names_it(tmp_path):
    claw = {"name": "Claw", "attack": "melee", "damage": "d6"}
    stomp = {"name": "Stomp", "attack": "melee", "damage": "d6", "range": 10, "needs": "other is prone"}
    path = fight(tmp_path, {"name": "Flurry", "combo": ["Claw", "Stomp"]}, claw, stomp, prone="fen")
    told = order(path, "Flurry")
    assert told.targets == ("ash", "fen")
    assert "Stomp goes to Fen if it cannot be used on Ash." in told.say


def test_what_goes_off_after_a_wind_up_names_all_that_it_strikes(tmp_path):
    rules = load_encounter(fight(tmp_path, AXE))
    state = rules.new_state()
    horror = find_unit(state, "horror")
    rules.give_turn(state, horror)
    horror.winding = 1
    told = order_in_words(rules, state, Order(horror.index, horror.at), "")
    assert told.targets == ("ash", "ivo")
    assert "Axe goes off first, at Ash (d8), catching Ash and Ivo." in told.say
    assert "Cleave: half damage to Ivo." in told.say
