"""What `check` prints of a creature."""

import json

from running import answer, command


def test_check_shows_what_has_no_bearing_on_a_fight(tmp_path):
    system = {"hd": 1, "abilities": [{"name": "Gills", "description": "It breathes water."}]}
    file = tmp_path / "eft.json"
    file.write_text(json.dumps({"name": "Eft", "type": "npc", "system": system}))
    assert answer("check", file)["creatures"][0]["no_bearing"] == ["Gills: It breathes water."]
    lines = [line.strip() for line in command("check", file).stdout.splitlines()]
    assert lines[lines.index("No bearing on a fight, or already counted:") + 1] == "Gills: It breathes water."
