"""Outside a game's own folders, nothing asks which game it is. import-linter keeps the games' classes out."""

import ast
import re

from running import SOURCE

from encounters.files.game import GAMES


def name_tests(source):
    """The lines on which a game's name is compared, matched or used as a key."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.MatchValue):
            parts = list(ast.walk(node))
        else:
            parts = node.keys if isinstance(node, ast.Dict) else []
        yield from (part.lineno for part in parts if isinstance(part, ast.Constant) and part.value in GAMES)


def test_a_name_test_is_found_and_a_default_is_not():
    source = 'a == "andrus"\nb in ("vagabond",)\nc = {"andrus": 1}\nd = "vagabond"'
    assert sorted(name_tests(source)) == [1, 2, 3]


def test_no_module_tests_a_games_name():
    folders = ("encounters/core", "policies", "planner", "foemind")
    paths = [path for folder in folders for path in (SOURCE / folder).rglob("*.py")]
    assert paths
    assert [f"{path}:{line}" for path in paths for line in name_tests(path.read_text(encoding="utf-8"))] == []


def test_no_script_of_the_page_names_a_game_but_for_the_default():
    lines = (
        line for path in (SOURCE / "foemind/web/page").rglob("*.js") for line in path.read_text("utf-8").split("\n")
    )
    (default,) = (line for line in lines if re.search("|".join(GAMES), line, re.IGNORECASE))
    assert f'ruleset: "{GAMES[0]}"' in default
