import pytest

from encounters.files.vagabond.foundry import read_actor


def actor(**system):
    return {"name": "Marsh Hopper", "type": "npc", "system": {"hd": 3, "speed": 30, "health": {"max": 99}, **system}}


@pytest.mark.parametrize(("size", "hp"), [("medium", 13), ("small", 3)])
def test_hp_comes_from_hit_dice_not_the_stored_maximum(size, hp):
    assert read_actor(actor(size=size))[1]["hp"] == hp


def test_flat_damage_is_the_printed_average_and_is_not_added():
    kick = {"name": "Kick", "note": "Melee Attack", "rollDamage": "2d6", "flatDamage": "7"}
    assert read_actor(actor(actions=[kick]))[1]["actions"][0]["damage"] == "2d6"


def test_a_combo_finds_its_attacks_in_the_plural():
    kick = {"name": "Kick", "note": "Melee Attack", "rollDamage": "d4"}
    block = read_actor(actor(actions=[{"name": "Combo", "extraInfo": "2xKicks"}, kick]))[1]
    assert block["actions"][0]["combo"] == ["Kick", "Kick"]


def test_text_that_is_not_understood_is_kept_for_the_gm():
    block = read_actor(actor(abilities=[{"name": "Croak", "description": "Its foes forget their own names."}]))[1]
    assert block["unmodelled"] == ["Croak: Its foes forget their own names."]


def test_another_games_actor_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="not a Vagabond creature"):
        read_actor({"name": "Orc", "type": "npc", "system": {"abilities": {"str": 16}}})
