from typing import Annotated

import pytest
from pydantic import ValidationError

from encounters.files.fields import DiceText, Feet, Name, Strict, parse_dice, word


class Block(Strict):
    armor: int = 0
    fly_speed: Feet = 0
    name: Name = "x"
    damage: DiceText = "1"
    ash: Annotated[str, word("deep-ash", "floor")] = "floor"


@pytest.mark.parametrize(
    ("keys", "field", "value"),
    [
        ({"Armour": 2}, "armor", 2),
        ({"armor": None}, "armor", 0),
        ({"Fly Speed": "30 ft"}, "fly_speed", 30),
        ({"fly-speed": "30'"}, "fly_speed", 30),
        ({"name": 47}, "name", "47"),
        ({"name": " Re\u0301my  Vane"}, "name", "R\u00e9my Vane"),
        ({"damage": "2D6 + 1"}, "damage", "2d6+1"),
        ({"damage": 3}, "damage", "3"),
        ({"ash": "Deep Ash"}, "ash", "deep-ash"),
    ],
)
def test_values_as_people_type_them(keys, field, value):
    assert getattr(Block.model_validate(keys), field) == value


@pytest.mark.parametrize(
    "keys",
    [
        {"armor": 1, "Armour": 1},
        {"armr": 1},
        {"fly_speed": -5},
        {"fly_speed": "9 m"},
        {"fly_speed": 1005},
        {"fly_speed": True},
        {"name": " "},
        {"name": "\x1b[31m"},
        {"name": "x" * 121},
        {"ash": "deap ash"},
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(keys):
    with pytest.raises(ValidationError):
        Block.model_validate(keys)


@pytest.mark.parametrize(
    ("text", "parts"),
    [("d4", (1, 4, 0, False)), ("3", (0, 0, 3, False)), ("2d6!", (2, 6, 0, True)), ("100d8 - 2", (100, 8, -2, False))],
)
def test_dice(text, parts):
    assert parse_dice(text) == parts


@pytest.mark.parametrize("text", ["", "2d", "d0", "0d6", "101d6", "d101", "d1!", "2d6+", "1 2d6", "d6+9999", "9" * 99])
def test_bad_dice(text):
    with pytest.raises(ValueError, match=r"roll|die|amount"):
        parse_dice(text)
