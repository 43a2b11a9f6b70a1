"""A wall is `#`, which also starts a comment in YAML."""

import pytest

from encounters.files.errors import InputError
from encounters.files.load import parse_encounter


def fight(grid, end="\n"):
    groups = "groups:\n  - {side: heroes, members: [Fighter 1]}\n  - {side: foes, members: [Orc]}\n"
    return parse_encounter(f"ruleset: vagabond\nmap:\n  grid:{grid}\n{groups}".replace("\n", end).encode())


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("grid", "line"),
    [
        ("\n    - . . . # .\n    - . . . # .", 4),
        ("\n  - . . . #\n  - . . . #", 4),
        ("\n    - ....\n    - ####", 5),
        ("\n    ####\n    ....\n    ####", 4),
        ("\n    ....\n    #..#", 5),
        (" |\n      ....\n      ....\n    ####", 6),
    ],
)
def test_walls_that_yaml_would_drop_are_refused(grid, line, end):
    with pytest.raises(InputError, match=rf'line {line}: YAML takes "#.*" for a comment'):
        fight(grid, end)


@pytest.mark.parametrize(
    "grid",
    [
        " |  # the yard\n    # . . .\n    . . . #\n  # ~~~~",
        "\n    - '# . . .'  # the north side\n    - ' . . . #'\n########",
        "\n    # the yard\n    - ..#.\n    - ...#",
        " ['#...', '...#']",
    ],
)
def test_true_comments_are_comments(grid):
    ground = fight(grid).ground
    assert (ground.columns, ground.rows) == (4, 2)
