"""Ships through the commands."""

import json

import pytest
from andrus_ships import saved, ships_file
from running import answer, command
from typer.testing import CliRunner

from encounters.core.dice import Question
from encounters.files.load import read_encounter
from foemind.cli.main import app
from planner.ships.sailing import Sailing


def typing(text, *arguments):
    return CliRunner().invoke(app, ["sail", *map(str, arguments), "--json"], input=text, catch_exceptions=False)


def test_a_plan_at_sea_is_the_foe_ships_order(tmp_path):
    plan = answer("plan", saved(tmp_path, ships_file(range="far", foes={"crew": {"is": "Hand", "count": 12}})))
    (order,) = plan["orders"]
    assert (plan["intent"], plan["formation"], plan["search"]["rollouts"]) == ("attack", None, 0)
    assert (order["unit"], order["action"], order["targets"]) == ("Skua", "close", ["Tern"])
    assert (order["path"], order["back"], order["end"]) == (["far", "near"], [], "near")
    assert "4D with Disadvantage, Th2: 22%" in order["say"]
    assert "take Tern as a prize" in order["why"]


def test_a_simulation_counts_an_escape_and_plays_a_boarding_out(tmp_path):
    fled = answer("simulate", saved(tmp_path, ships_file(range="distant", foes={"aim": "escape"})), "--fights", 5)
    assert (fled["foes_win"], fled["rounds"], fled["creature_turns"]) == (1, 1, 0)
    lone = ships_file(heroes={"crew": {"is": "Hand", "count": 1}})
    taken = answer("simulate", saved(tmp_path, lone), "--fights", 5, "--seed", 1)
    assert (taken["foes_win"], taken["hero_deaths"]) == (1, 1)
    assert taken["rounds"] >= 2


def test_a_squad_has_one_line_of_text_and_an_order_for_each_unit(tmp_path):
    fight = ("plan", saved(tmp_path, ships_file(range="alongside")), "--policy", "veteran", "--seed", 1)
    orders = answer(*fight)["orders"]
    assert [(one["unit"], one["squad"]) for one in orders] == [(f"skua-a-{n}", "Skua squad A") for n in (1, 2, 3, 4)]
    (line,) = [line for line in command(*fight, columns=900).stdout.splitlines() if "Pin at" in line]
    assert line.startswith("1-4. Skua squad A #1 ")
    assert "#4 " in line


@pytest.mark.parametrize("name", ["deck.yaml", "deck.json"])
def test_a_boarding_is_written_out_as_the_same_deck_fight(tmp_path, name):
    data = ships_file(windward="heroes") | {"import": "more.yaml"}
    data["groups"] = [{"Side": "Heroes", "Members": ["Mate", {"is": "Hand", "count": 2, "hp": 3}]}]
    (tmp_path / "more.yaml").write_text("ruleset: andrus\ncreatures: {Mate: {body: 3, speed: 3, wit: 3}}")
    (tmp_path / "out").mkdir()
    fight, out = saved(tmp_path, data), tmp_path / "out" / name
    result = answer("sail", fight, "--orders", "Board", "--out", out)
    assert (result["ending"], result["rounds"], result["boarding"]) == ("boarded", 1, str(out))
    written = read_encounter(out)
    assert (written.ships, written.members) == (None, read_encounter(fight).members)

    before = out.read_text()
    assert command("sail", fight, "--orders", "board", "--out", out).exit_code == 2
    assert out.read_text() == before


def test_players_can_command_both_ships_and_roll_their_own_dice(tmp_path):
    fight = saved(tmp_path, ships_file(heroes={"hull": 4}))
    result = typing("ram\nclose\nhold\n99\nsix\n6 1 2 3\n5\n3\n", fight, "--foes", "player", "--typed-dice")
    logbook = json.loads(result.stdout)
    assert (logbook["ending"], logbook["winner"], logbook["hulls"]) == ("holed", "foes", {"heroes": 0, "foes": 18})
    assert logbook["log"][-1] == "Tern is taking on water, and will sink within 3 hours."
    for complaint in ('no order is called "ram"', "Skua cannot close", "from 0 to 5 successes"):
        assert complaint in result.stderr


def test_the_end_of_input_leaves_it_unfinished(tmp_path):
    result = typing("", saved(tmp_path, ships_file(windward="heroes")))
    assert (result.exit_code, json.loads(result.stdout)["ending"]) == (0, "sailing")


def test_a_step_that_lacks_a_roll_changes_nothing(tmp_path):
    sailing = Sailing(saved(tmp_path, ships_file(foes={"catapults": 1})))
    with pytest.raises(Question):
        sailing.step("fire", [[2], [6]])
    assert (sailing.now.hulls, sailing.events) == ([18, 18], [])
    sailing.step("fire", [[2], [6], [0]])
    assert sailing.now.hulls == [12, 18]


def test_a_seed_repeats_an_engagement():
    logs = [answer("sail", "sea-chase", "--heroes", "random", "--seed", seed)["log"] for seed in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gull-rock"], 'it has no "ships"'),
        (["red-sail-boarding"], "alongside already"),
        (["sea-chase", "--orders", "clsoe"], 'Did you mean "close"?'),
        (["sea-chase", "--heroes", "book", "--orders", "run"], "the planner commands both"),
    ],
)
def test_bad_input_to_sail(arguments, cause):
    result = command("sail", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
