"""What `check` prints of a creature."""

import json

import pytest
from running import answer, command


def test_check_shows_what_has_no_bearing_on_a_fight(tmp_path):
    system = {"hd": 1, "abilities": [{"name": "Gills", "description": "It breathes water."}]}
    file = tmp_path / "eft.json"
    file.write_text(json.dumps({"name": "Eft", "type": "npc", "system": system}))
    assert answer("check", file)["creatures"][0]["no_bearing"] == ["Gills: It breathes water."]
    lines = [line.strip() for line in command("check", file).stdout.splitlines()]
    assert lines[lines.index("No bearing on a fight, or already counted:") + 1] == "Gills: It breathes water."


@pytest.mark.parametrize(
    ("requirement", "effect", "words"),
    [
        ("melee", "extra-die", "the attack is melee: 1 more damage die"),
        ("melee", "extra-die 2", "the attack is melee: 2 more damage dice"),
        ("melee", "die-step 3", "the attack is melee: damage dice 3 sizes larger"),
        ("melee", "die-step -1", "the attack is melee: damage dice 1 size smaller"),
        ("parts-lost 2", "halve", "it has lost at least 2 parts: half damage"),
        ("not parts-lost 3", "halve", "it has lost fewer than 3 parts: half damage"),
        ("parts-lost -1", "halve", "it has at most 1 part more than at first: half damage"),
        ("not parts-lost 1", "halve", "it has at least as many parts as at first: half damage"),
        ("not parts-lost -1", "halve", "it has at least 2 parts more than at first: half damage"),
    ],
)
def test_a_number_in_a_trait_reads_as_a_gm_would_say_it(tmp_path, requirement, effect, words):
    eft = {"hp": 1, "traits": [{"when": "attacking", "if": requirement, "do": effect}]}
    file = tmp_path / "eft.json"
    file.write_text(json.dumps({"ruleset": "vagabond", "creatures": {"Eft": eft}}))
    assert answer("check", file)["creatures"][0]["understood"][-1] == f"Trait: when it attacks, if {words}"
