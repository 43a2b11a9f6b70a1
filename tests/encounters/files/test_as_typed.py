"""A file as people type it means the same as the clean one."""

import json

import pytest
from ruamel.yaml import YAML

from encounters.files.errors import InputError
from encounters.files.load import parse_encounter

CLEAN = """\
ruleset: vagabond
map:
  grid: |
    ......
    ......
creatures:
  Newt, Cave:
    hp: 7
    armor: 1
    speed: 30
    actions:
      - {name: Bite, attack: melee, damage: 2d6+1}
groups:
  - {side: heroes, members: [{is: Fighter 1, id: ash, at: A1}]}
  - {side: foes, members: [{is: "Newt, Cave", id: newt, count: 2, at: [F1, F2]}]}
"""


def meaning(text, origin="fight.yaml"):
    encounter = parse_encounter(text, origin)
    members = encounter.build().scenario.members
    return repr([(one.id, one.at, one.hp, encounter.game.describe(one.creature)) for one in members]).casefold()


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.replace('"Newt, Cave"', "Newt Cave"),
        CLEAN.replace('"Newt, Cave"', "\u201cCave Newt\u201d"),
        CLEAN.replace("30", "30'"),
        CLEAN.replace("30", "30 ft"),
        CLEAN.replace("2d6+1", "2D6 + 1"),
        CLEAN.replace("armor", "Armour"),
        CLEAN.replace("count: 2", "count: x2"),
        CLEAN.replace("count: 2", "count: 2\u00d7"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "  \n\n"),
        f"The newts' cave\n\n{CLEAN}",
        f"Newts\n=====\nFor the third night.\n```yaml\n{CLEAN}```\n",
    ],
    ids=lambda _: "",
)
def test_it_means_the_same(typed):
    assert meaning(typed) == meaning(CLEAN)


def test_json_may_name_its_schema():
    keys = {"$schema": "encounter.schema.json", **YAML(typ="safe").load(CLEAN)}
    assert meaning(json.dumps(keys), "fight.json") == meaning(CLEAN)


@pytest.mark.parametrize(("defined", "used"), [("\u00c9owyn", "e\u0301OWYN"), ("Тритон", "ТРИТОН"), ("蠑螈", "蠑螈")])
def test_names_in_any_script(defined, used):
    text = CLEAN.replace('"Newt, Cave"', used).replace("Newt, Cave", defined)
    assert parse_encounter(text).build().scenario.members[1].creature.name == defined


def test_a_name_split_at_its_comma_is_explained():
    with pytest.raises(InputError, match=r"line 15: .*put the whole name in straight quotes"):
        parse_encounter(CLEAN.replace('"Newt, Cave"', "Newt, Cave"))


def test_lines_are_counted_with_the_title_and_all_errors_come_together():
    text = f"A title\n{CLEAN}".replace("speed: 30", "speed: fast").replace("Fighter 1", "Fihgter").replace("F2", "Z9")
    with pytest.raises(InputError) as caught:
        parse_encounter(text)
    assert [problem.line for problem in caught.value.problems] == [11, 15, 16]
