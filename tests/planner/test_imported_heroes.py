import json

import pytest
from character_files import worn_out

from encounters.files.load import parse_encounter
from encounters.files.save import write_out
from planner.difficulty.runs.results import run
from planner.saved import positions


@pytest.fixture
def fight(tmp_path, monkeypatch):
    """Isolde, imported with 3 of 8 HP, against a post that cannot hurt her."""
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path / "home"))
    (tmp_path / "isolde.json").write_text(json.dumps(worn_out()))

    def write(**member):
        groups = [
            {"side": "heroes", "members": [{"is": "Isolde", "at": "A1", **member}]},
            {"side": "foes", "members": [{"is": "Post", "at": "B1"}]},
        ]
        keys = {"ruleset": "vagabond", "import": [str(tmp_path / "isolde.json")], "map": {"grid": ["...."]}}
        path = tmp_path / "fight.json"
        path.write_text(json.dumps(keys | {"creatures": {"Post": {"hp": 1, "speed": 0}}, "groups": groups}))
        return path

    return write


@pytest.mark.parametrize(("member", "hp"), [({}, 3), ({"hp": 5}, 5), ({"hp": 8}, 8), ({"max_hp": 2}, 2)])
def test_a_fight_starts_as_the_file_left_the_hero_and_is_saved_so(fight, member, hp):
    encounter = parse_encounter(fight(**member).read_text())
    for rules in (encounter.build(), positions.read_setup(json.loads(json.dumps(write_out(encounter))))[1]):
        hero = rules.new_state().units[0]
        assert (hero.hp, hero.mana, hero.luck, hero.fatigue) == (hp, 1, 2, 1)


def test_a_rest_refills_to_the_derived_maxima(fight):
    first, second = run([str(fight()), "rest", str(fight())], runs=2, seed=1, workers=1).fights
    assert [first.arrives_with[store].value for store in ("HP", "Mana", "Luck")] == [3, 1, 2]
    assert [second.arrives_with[store].value for store in ("HP", "Mana", "Luck")] == [8, 8, 3]
