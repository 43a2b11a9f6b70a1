import json
import re

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from running import FIGHTS, SOURCE, answer, command

from encounters.files.json_schema import encounter_schema

LIBRARY = SOURCE / "encounters/library"
FILES = [
    *FIGHTS.glob("*.yaml"),
    *(file for kind in ("encounters", "creatures", "starters") for file in (LIBRARY / kind).glob("*.yaml")),
]


@pytest.fixture(scope="module")
def validator():
    schema = encounter_schema()
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def load(text):
    return YAML(typ="safe").load(text)


@pytest.mark.parametrize("file", sorted(FILES), ids=lambda file: file.stem)
def test_our_own_files_pass(validator, file):
    validator.validate(load(file.read_text(encoding="utf-8")))


def test_the_examples_in_the_docs_pass(validator):
    pages = (page.read_text(encoding="utf-8") for page in (SOURCE / "docs").glob("*.md"))
    blocks = [block for page in pages for block in re.findall(r"^```yaml\n(.*?)^```", page, re.M | re.S)]
    encounters = [load(block) for block in blocks if "ruleset:" in block and "groups:" in block]
    assert encounters
    for encounter in encounters:
        validator.validate(encounter)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ruleset: vagabond", "ruleset: chess"),
        ("side: foes", "side: both"),
        ("morale: 9", "moral: 9"),
        ("attack: melee", "attack: mean"),
        ("hp: 13", "body: 13"),
        ("count: 2", "count: 201"),
        ("  grid:", "  grit:"),
    ],
)
def test_an_editor_would_mark_a_mistake(validator, old, new):
    text = (LIBRARY / "starters/vagabond.yaml").read_text(encoding="utf-8")
    assert not validator.is_valid(load(text.replace(old, new)))


def test_the_shipped_schema_is_the_current_one():
    """To renew it: foemind schema > docs/encounter.schema.json"""
    shipped = json.loads((SOURCE / "docs/encounter.schema.json").read_text(encoding="utf-8"))
    assert shipped["properties"].keys() == answer("schema")["properties"].keys()
    assert {name: part.get("properties", {}).keys() for name, part in shipped["$defs"].items()} == {
        name: part.get("properties", {}).keys() for name, part in encounter_schema()["$defs"].items()
    }


@pytest.mark.parametrize("game", ["vagabond", "Andrus"])
def test_a_new_file_plays_as_it_is_and_is_never_replaced(tmp_path, game):
    file = tmp_path / "first.yaml"
    assert answer("new", file, "--ruleset", game)["ruleset"] == game.lower()
    assert answer("plan", file, "--policy", "book")["orders"]
    assert json.loads((tmp_path / "encounter.schema.json").read_text())["title"] == "A Foemind encounter"
    file.write_text("mine")
    assert (command("new", file).exit_code, file.read_text()) == (2, "mine")
