import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.files.importers.foundry.creature import read_actor
from encounters.files.vagabond.build import build_foe
from encounters.files.vagabond.keys import FoeBlock

KICK = {"name": "Kick", "note": "Melee Attack", "rollDamage": "2d6", "flatDamage": "7"}


def read(**system):
    stored = {"hd": 3, "speed": 30, "health": {"max": 99}, **system}
    block = read_actor({"name": "Marsh Hopper", "type": "npc", "system": stored})[1]
    build_foe("Marsh Hopper", FoeBlock.model_validate(block))
    return block


@pytest.mark.parametrize(("size", "hp"), [("medium", 13), ("small", 3), ("Small", 3)])
def test_hp_comes_from_hit_dice_not_the_stored_maximum(size, hp):
    assert read(size=size)["hp"] == hp


@pytest.mark.parametrize(("dice", "damage"), [("2d6", "2d6"), ("", "7"), (None, "7")])
def test_flat_damage_counts_only_where_there_are_no_dice(dice, damage):
    assert read(actions=[{**KICK, "rollDamage": dice}])["actions"][0]["damage"] == damage


def test_the_note_outranks_the_stored_attack_type():
    spray = {**KICK, "note": "Attack, Near Cone | Reflex", "attackType": "castRanged"}
    bolt = {**KICK, "name": "Bolt", "note": "", "attackType": "castRanged"}
    assert [action["attack"] for action in read(actions=[spray, bolt])["actions"]] == ["ranged", "cast"]


@pytest.mark.parametrize(
    ("stored", "feet"),
    [
        ({"speedTypes": ["fly 80"]}, 80),
        ({"speedTypes": ["Fly"], "speedValues": {"fly": 50}}, 50),
        ({"speedTypes": ["fly"]}, 30),
    ],
)
def test_a_fly_speed_is_inline_or_stored_apart_or_the_creatures_speed(stored, feet):
    assert FoeBlock.model_validate(read(**stored)).fly == feet


def test_senses_and_immunities_in_their_several_spellings():
    block = read(
        senses="All-Sight, Blindsense, Telepathy (Far), Seismicsense 60'",
        immunities=["Physical from non-Relics"],
        weaknesses=["coldIron"],
        statusImmunities=["Charmed"],
    )
    assert (block["knacks"], block["senses"]) == (["allsight", "blindsight", "telepathy"], {"seismicsense": "60"})
    assert (block["immune"], block["weak"], block["status_immune"]) == (["physical"], ["cold-iron"], ["charmed"])
    assert block["unmodelled"] == []


def test_odd_fields_are_listed_and_the_creature_still_loads():
    block = read(size="vast", armor=-2, senses="Moonsight", speedTypes=["ooze"], actions=[{**KICK, "recharge": "soon"}])
    assert block["unmodelled"] == [
        'Size: "vast"',
        'Armor: "-2"',
        "Kick: Recharge soon",
        "Sense: Moonsight",
        "Movement: ooze",
    ]
    assert block["actions"][0]["damage"] == "2d6"


def test_links_and_html_are_not_part_of_the_text():
    text = "<p>and knocked @UUID[Compendium.x.y]{Prone}</p>"
    assert read(actions=[{**KICK, "extraInfo": text}])["actions"][0]["riders"][0]["do"] == ["prone"]


def test_another_games_actor_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="not a Vagabond creature"):
        read_actor({"name": "Orc", "type": "npc", "system": {"abilities": {"str": 16}}})


WORDS = (
    "and or if unless ( ) | ; . it Kick Combo 2x 0x 99x d6 Cd4 Cd7 999 Burning Prone Restrained Cursed pass [Endure] "
    "Near Cone Aura Cast Enemies regains HP dies 1- Roll Focus while Multi-Attack per Fatigue smaller Thrown 1/Day \x07"
).split()
TEXT = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join) | st.none() | st.integers(-5, 5000)
FIELDS = ("name", "note", "extraInfo", "rollDamage", "recharge", "damageType", "description")
ENTRIES = st.lists(st.fixed_dictionaries({}, optional=dict.fromkeys(FIELDS, TEXT)), max_size=4)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(ENTRIES, ENTRIES, TEXT)
def test_no_text_stops_a_creature_from_loading(actions, abilities, odd):
    block = read(actions=[KICK, *actions], abilities=abilities, senses=odd, morale=odd, speed=odd, speedTypes=odd)
    assert "Kick" in [action["name"] for action in block["actions"]]


def test_statuses_in_the_fields_stand_in_for_missing_text():
    caused = [{"statusId": "dazed", "saveType": "will", "duration": "d6"}]
    system = {"hd": 1, "actions": [{"name": "Bonk", "rollDamage": "d4", "causedStatuses": caused}]}
    (rider,) = read_actor({"name": "Imp", "system": system})[1]["actions"][0]["riders"]
    assert (rider["save"], rider["do"]) == (["will"], [{"status": ["dazed"], "for": "Cd6"}])
