"""Creatures that lose parts, grow them, or split."""

import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.dice import Dice
from encounters.files.importers.foundry.creature import read_actor
from encounters.files.importers.prose.stat_block import PrintedRule, read_entries

NECKS = "It has 3 necks. Aiming at a neck takes a -2 penalty, but cuts off one if it deals {} or more damage."
REGROWS = "If it is missing a neck at the start of its Turn, two new necks grow."
STAB = {"name": "Stab", "damage": "6", "difficulty": 10}


def eel(damage=5, *more):
    abilities = [PrintedRule("Necks", NECKS.format(damage)), *(PrintedRule("Budding", text) for text in more)]
    block = read_entries([PrintedRule("Combo", "1xNip per neck"), PrintedRule("Nip", damage="1")], abilities)
    assert block.pop("unmodelled") == []
    return {**foe(), **block, "hp": 60}


def combos(table):
    acts = [act for act in table["eel"].sheet.all_actions if len(act.parts)]
    return [len(act.parts) for act in acts if not table.refusal("eel", "ada", act.name)]


@pytest.mark.parametrize(("roll", "hp", "necks"), [(12, 54, 2), (11, 60, 3)])
def test_a_called_shot_takes_its_penalty_and_shortens_the_combo(roll, hp, necks):
    table = Table(ada=hero(actions=[STAB]), eel=eel())
    table.do("ada", "eel", "Stab", rolls=[roll])
    assert (table["eel"].hp, combos(table)) == (hp, [necks])


def test_a_hero_too_weak_to_sever_does_not_aim():
    table = Table(ada=hero(actions=[STAB]), eel=eel(7))
    table.do("ada", "eel", "Stab", rolls=[10])
    assert (table["eel"].hp, combos(table)) == (54, [3])


class Willing(Dice):
    """Rolls the best that it can, and takes every option."""

    def roll(self, roll, unit, purpose):
        return roll.values[len(roll.values) - 1]

    def choose(self, unit, option, advised):
        return "Luck" not in option


def test_two_necks_grow_from_a_stump():
    table = Table(ada=hero(actions=[STAB]), eel=eel(5, REGROWS))
    table.state.dice = Willing()
    while combos(table) == [3]:
        table["ada"].actions, table["ada"].taken = 1, 0
        table.rules.apply(table.state, table.order("ada", "eel", "Stab"))
    assert combos(table) == [2]
    table.begin()
    table.advance()
    assert combos(table) == [4]


def test_severing_is_listed_where_no_combo_counts_the_parts():
    block = read_entries([PrintedRule("Nip", damage="1")], [PrintedRule("Necks", NECKS.format(5))])
    assert (block["traits"], len(block["unmodelled"])) == ([], 1)


def test_a_split_leaves_two_smaller_and_weaker_pieces():
    text = (
        "While Medium or larger, when hit by Shock it divides into two blobs, each with half of its remaining HP "
        "and one size smaller. They deal 1 fewer die."
    )
    system = {
        "hd": 6,
        "size": "large",
        "actions": [{"name": "Slap", "rollDamage": "3d4"}],
        "abilities": [{"name": "Divide", "description": text}],
    }
    _, block = read_actor({"name": "Blob", "system": system})
    assert block["unmodelled"] == []
    table = Table(ada=hero(actions=[STAB | {"type": "shock"}]), blob={**block, "at": "B5"})
    table.do("ada", "blob", "Stab", rolls=[10])
    pieces = [one for one in table.state.units if one.side == table["blob"].side and not one.out]
    assert [(one.hp, one.width, one.sheet.all_actions[0].count) for one in pieces] == [(11, 1, 2)] * 2


def test_the_ruling_on_physical_immunity_comes_with_its_orders():
    table = Table(ada=hero(), shade=foe(immune=["physical"]), rat=foe("C5"))
    assert ["Relics" in note for note in table.rules.text.reminders(table.state, table["shade"])] == [True]
    assert table.rules.text.reminders(table.state, table["rat"]) == []


def test_a_creature_that_cannot_rush():
    block = read_entries([PrintedRule("Nip", damage="1")], [PrintedRule("Plod", "It cannot Rush.")])
    table = Table(ada=hero(), slow={**foe("F5"), **block}, quick=foe("F7"))
    assert table.refusal("slow", to="E5", dash=True)
    assert not table.refusal("quick", to="E7", dash=True)
