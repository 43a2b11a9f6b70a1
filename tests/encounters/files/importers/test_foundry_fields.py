"""Every field that is set in a Foundry file is played or listed."""

import pytest
from character_files import actor, effect, gear, item
from vagabond_fights import Table, foe, hero

from encounters.files.importers.foundry.creature import read_actor
from encounters.files.importers.heroes.reader import read_character
from encounters.files.vagabond.keys import FoeBlock

KICK = {"name": "Kick", "note": "Melee Attack", "rollDamage": "d6", "attackType": "melee"}
DAZES = {"statusId": "dazed", "saveType": "will", "duration": "d4", "requiresDamage": True, "damageType": "-"}


def creature(*actions, top=None, **system):
    stored = {"hd": 3, "speed": 30, "armor": 1, "actions": list(actions), **system}
    block = read_actor({"name": "Marsh Hopper", "type": "npc", "system": stored, **(top or {})})[1]
    FoeBlock.model_validate(block)
    return block


def wielding(*items, **system):
    keys = read_character(actor(*items, **system)).keys
    return Table(ann={"at": "A5", **keys}, imp=foe(action={"type": "fire", "riders": [{"do": {"status": "dazed"}}]}))


def held(name, **system):
    return gear("weapon", name, equipmentState="oneHand", **system)


@pytest.mark.parametrize(("will", "statuses"), [(1, {"prone", "dazed"}), (19, {"prone"})])
def test_statuses_in_the_fields_are_played_beside_the_text(will, statuses):
    block = creature(KICK | {"extraInfo": "and knocked Prone", "causedStatuses": [DAZES]})
    fight = Table(ann=hero(), imp={"at": "B5", **block})
    fight.do("imp", "ann", rolls=[1, 2, will])
    assert (fight.statuses("ann") - {"vulnerable"}, block["unmodelled"]) == (statuses, [])


def test_a_status_in_both_text_and_fields_is_inflicted_once():
    block = creature(KICK | {"extraInfo": "and pass [Will] or be Dazed (Cd4)", "causedStatuses": [DAZES]})
    assert (len(block["actions"][0]["riders"]), block["unmodelled"]) == (1, [])


def test_fields_belong_to_their_own_action_when_two_share_a_name():
    block = creature(KICK, KICK | {"extraInfo": "and knocked Prone", "causedStatuses": [DAZES]})
    assert [len(action["riders"]) for action in block["actions"]] == [0, 2]


@pytest.mark.parametrize(
    ("dice", "ticks"),
    [
        ("d4", {"traits": [{"when": "turn-start", "to": "self", "do": ["damage d4 acid"]}]}),
        ("", {"bites": True, "type": ["acid"]}),
    ],
)
def test_damage_each_round_is_its_own_dice_or_else_the_countdown(dice, ticks):
    caused = {"statusId": "sickened", "duration": "d6", "tickDamageEnabled": True, "damageOnTick": dice}
    (rider,) = creature(KICK | {"causedStatuses": [caused | {"damageType": "acid"}]})["actions"][0]["riders"]
    assert rider["do"] == [{"status": ["sickened"], "for": "Cd6", **ticks}]


def test_the_fields_give_burning_the_damage_type_that_the_text_leaves_out():
    caused = {"statusId": "burning", "duration": "d4", "tickDamageEnabled": True, "damageType": "acid"}
    block = creature(KICK | {"extraInfo": "and Burning (Cd4)", "causedStatuses": [caused]})
    assert (block["actions"][0]["riders"][0]["do"][0]["type"], block["unmodelled"]) == (["acid"], [])


@pytest.mark.parametrize(("note", "feet"), [("", 5), ("Cast | Will", 5), ("Cast, Near", 30), ("Cast, Remote", None)])
def test_a_close_cast_is_close_unless_its_note_gives_a_range(note, feet):
    block = creature(KICK | {"note": note, "attackType": "castClose"})
    assert FoeBlock.model_validate(block).actions[0].range == feet


@pytest.mark.parametrize("ways", [["climb", "cling"], ["cling", "climb"]])
def test_the_faster_of_climb_and_cling_is_played_and_the_other_listed(ways):
    block = creature(speedTypes=ways, speedValues={"climb": 40, "cling": 10})
    assert (block["climb"], block["unmodelled"]) == (40, ["Movement: cling is 10 ft, and is played at 40 ft"])


def test_a_creature_that_only_phases_moves_at_that_speed():
    assert creature(speed=0, speedTypes=["phase"], speedValues={"phase": 50})["speed"] == 50


def test_a_creatures_effects_add_to_its_numbers_unless_disabled():
    effects = [effect("armor", "3"), effect("speed", "10", disabled=True), effect("immunities", "cold")]
    block = creature(top={"effects": effects})
    assert (block["armor"], block["speed"], block["immune"], block["unmodelled"]) == (4, 30, ["cold"], [])


@pytest.mark.parametrize(
    ("keys", "listed"),
    [
        ({"moonPhase": {"full": 2}}, "Field: moonPhase.full is 2"),
        ({"top": {"aura": "grim"}}, "Field: aura is grim"),
        ({"universalDamageBonus": ["3"]}, "Field: universalDamageBonus is 3"),
        ({"beingType": "Fungus"}, "Being type: Fungus"),
        ({"speedValues": {"fly": 40}}, "Movement: fly is 40"),
        ({"top": {"items": [item("equipment", "Hook")]}}, "Item: Hook"),
        ({"top": {"effects": [effect("armor", "2", mode=1)]}}, "Effect: Charm (armor 2)"),
        ({"top": {"effects": [{"name": "Asleep", "statuses": ["unconscious"]}]}}, "Effect: Asleep"),
        ({"abilities": [{"name": "Nimble", "uses": 2}]}, "Nimble: uses is 2"),
        ({"actions": [KICK | {"knockback": 10}]}, "Kick: knockback is 10"),
        ({"actions": [KICK | {"attackType": "gaze"}]}, "Kick: attackType is gaze"),
        ({"actions": [KICK | {"causedStatuses": [DAZES | {"stacks": True}]}]}, "Kick, Dazed: stacks is true"),
        ({"actions": [KICK | {"critCausedStatuses": [{"statusId": "prone"}]}]}, "Kick: on a Crit: Prone."),
        (
            {"actions": [KICK | {"extraInfo": "and Dazed (Cd8)", "causedStatuses": [DAZES]}]},
            "Kick: its fields say: Pass [Will] or Dazed (Cd4).",
        ),
    ],
)
def test_a_creatures_field_that_is_not_played_is_listed(keys, listed):
    assert creature(**keys)["unmodelled"] == [listed]


def test_blank_fields_and_foundrys_defaults_are_not_listed():
    blank = {"a": "", "b": ["0"], "c": {"d": None, "e": False}, "favorHinder": "none", "critNumber": 20}
    assert creature(KICK | {"critCausedStatuses": []}, **blank)["unmodelled"] == []
    assert "unmodelled" not in read_character(actor(held("Mace", reflexPenalty=1, uses={"max": 0}), **blank)).keys


@pytest.mark.parametrize(
    ("action", "rolls", "statuses"),
    [
        ("Spear", [19, 3], {"dazed"}),
        ("Spear (thrown)", [19, 3], {"dazed"}),
        ("Spear", [20, 3], {"dazed", "prone"}),
        ("Spear", [1], set()),
        ("Mace", [20, 3], set()),
    ],
)
def test_a_weapon_inflicts_its_statuses_on_a_hit_and_more_on_a_crit(action, rolls, statuses):
    spear = held("Spear", causedStatuses=[DAZES], critCausedStatuses=[{"statusId": "prone"}])
    fight = wielding(spear, held("Mace"), currentLuck=0)
    fight.do("ann", "imp", action, rolls=[[rolls[0], 1] if "thrown" in action else rolls[0], *rolls[1:]])
    assert fight.statuses("imp") - {"vulnerable"} == statuses


@pytest.mark.parametrize("is_worn", [True, False])
def test_armour_gives_its_immunities_only_while_it_is_worn(is_worn):
    fight = wielding(gear("armor", "Ember Coat", equipped=is_worn, immunities=["fire"]))
    assert (fight.mean("imp", "ann") == 0) == is_worn
    fight = wielding(gear("armor", "Clear Coat", equipped=is_worn, blockedStatuses=["dazed"]), currentLuck=0)
    fight.do("imp", "ann", rolls=[1, 3])
    assert ("dazed" in fight.statuses("ann")) != is_worn


def test_a_lower_crit_number_crits_more_often():
    """On two more faces of the d20, a Crit adds Might 4."""
    usual, sooner = (wielding(held("Mace"), critNumber=number).mean("ann", "imp") for number in (20, 18))
    assert sooner - usual == pytest.approx(2 / 20 * 4)


@pytest.mark.parametrize(
    ("data", "listed"),
    [
        (actor(favorHinder="hinder"), "Field: favorHinder is hinder"),
        (actor(incomingHealingModifier=-2), "Field: incomingHealingModifier is -2"),
        (actor(omens={"seen": ["owl"]}), "Field: omens.seen is owl"),
        (actor(held("Mace", critThresholdMod=["-2"])), "Mace: critThresholdMod is -2"),
        (actor(held("Mace", canExplode=True, explodeValues="1,6")), "Mace: explodeValues is 1,6"),
        (actor(held("Mace", causedStatuses=[{"statusId": "smitten"}])), "Mace: Smitten."),
        (actor(item("spell", "Burn", damageDieSize=10)), "Burn: damageDieSize is 10"),
    ],
)
def test_a_heros_field_that_is_not_played_is_listed(data, listed):
    assert read_character(data).keys["unmodelled"] == [listed]
