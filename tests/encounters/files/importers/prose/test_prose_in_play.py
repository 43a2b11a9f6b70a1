"""What was read does, in a fight, what the text says."""

import pytest
from vagabond_fights import Table, foe, hero, passes

from encounters.files.importers.prose.stat_block import PrintedRule, read_entries

FAIL, PASS = 9, 10


def beast(rider="", ability="", at="B5", note="Melee Attack", damage="d6", more=(), **keys):
    block = read_entries(
        [*more, PrintedRule("Peck", rider, note, damage)], [PrintedRule("Knack", ability)] if ability else []
    )
    assert block.pop("unmodelled") == []
    return {**foe(at), **block, **keys}


@pytest.mark.parametrize(("save", "statuses"), [(FAIL, {"sickened", "paralyzed"}), (PASS, set())])
def test_venom_has_its_own_save(save, statuses):
    table = Table(ada=hero(), bird=beast("and pass [Endure] or be Sickened (Cd6, Paralyzed)"))
    table.do("bird", "ada", rolls=[FAIL, 3, save])
    assert table.statuses("ada") - {"incapacitated"} == statuses


def test_a_rider_that_needs_a_bad_failure():
    for roll, statuses in ((6, set()), (5, {"prone"})):
        table = Table(ada=hero(), bird=beast("and knocked Prone if failed by 5 or more"))
        table.do("bird", "ada", rolls=[roll, 3])
        assert table.statuses("ada") == statuses


def test_a_drain_heals_by_the_damage():
    table = Table(ada=hero(), bird=beast("and this Being regains HP equal to the damage dealt", current=10))
    table.do("bird", "ada", rolls=[FAIL, 4])
    assert (table["bird"].hp, table["ada"].hp) == (14, 36)


def test_lost_maximum_hp_cannot_be_healed():
    nurse = foe("A4", {"attack": "other", "damage": "0", "heal": "20"}, side="heroes")
    table = Table(
        ada=hero(current=30), nurse=nurse, bird=beast("and lowers its Maximum HP by the same amount", at="B6")
    )
    table.do("bird", "ada", rolls=[FAIL, 4])
    table.do("bird", "ada", rolls=[FAIL, 2])
    table.do("nurse", "ada")
    assert table["ada"].hp == 40 - 4 - 2


def test_a_charge_doubles_only_after_the_run_up():
    text = "If it Moves at least 15' before making a Peck Attack, it deals double damage."
    hit = 3.5 * (1 - passes(10))
    assert Table(ada=hero(), bird=beast(ability=text, at="E5")).mean("bird", "ada", to="B5") == pytest.approx(2 * hit)
    assert Table(ada=hero(), bird=beast(ability=text, at="D5")).mean("bird", "ada", to="B5") == pytest.approx(hit)


def test_the_second_hit_of_a_combo_seizes():
    combo = [PrintedRule("Combo", "2xPeck, Restrained if hit by both")]
    for rolls, statuses in (([FAIL, 1, FAIL, 1], {"restrained"}), ([PASS, FAIL, 1], set())):
        table = Table(ada=hero(), bird=beast(more=combo))
        table.do("bird", "ada", "Combo", rolls=rolls)
        assert table.statuses("ada") == statuses


def test_a_beak_that_holds_one_being_pecks_no_other():
    text = "and Restrained. It can only Restrain one Being at a time."
    table = Table(ada=hero(), bo=hero("E5"), bird=beast(text, note="Melee Attack, Near"))
    assert table.refusal("bird", "bo") == ""
    table.do("bird", "ada", rolls=[FAIL, 1])
    assert table.refusal("bird", "bo") != ""
    assert table.refusal("bird", "ada") == ""


def test_an_aura_burns_those_close_as_their_turn_starts():
    table = Table(ada=hero(), bo=hero("H5"), bird=beast(ability="All Close Enemies are Burning (d4)."))
    table.begin(rolls=[3])
    assert (table["ada"].hp, table["bo"].hp) == (37, 40)


def test_dread_is_saved_against_by_each_hero_who_sees_it():
    text = "Enemies that see it must pass [Will] or be Frightened (Cd6) at the start of their Turns."
    table = Table(ada=hero(), bo=hero("H5"), bird=beast(ability=text))
    table.begin(rolls=[FAIL, PASS])
    assert (table.statuses("ada"), table.statuses("bo")) == ({"frightened"}, set())


def test_it_gets_up_again_only_once():
    table = Table(ada=hero(), bird=beast(ability="Once per Scene, when it drops to 0 HP, it regains 3 HP.", current=1))
    table.do("ada", "bird", rolls=[PASS, 5])
    assert table["bird"].hp == 3
    table.do("ada", "bird", rolls=[PASS, 5])
    assert table["bird"].out


def test_an_element_that_feeds_it_heals_it_though_it_is_immune():
    torch = foe("A5", {"type": "fire", "damage": "6"}, side="heroes")
    table = Table(torch=torch, bird=beast(ability="Fire damage heals it instead.", immune=["fire"], current=10))
    table.do("torch", "bird")
    assert table["bird"].hp == 16


def test_regeneration_misses_the_turn_after_a_burn():
    text = "It regains 5 HP at the start of its Turns, unless it took Fire damage since its last Turn."
    for kind, hp in (("fire", 8), ("cold", 13)):
        table = Table(
            torch=foe("A5", {"type": kind, "damage": "2"}, side="heroes"), bird=beast(ability=text, current=10)
        )
        table.begin()
        table.do("torch", "bird")
        table.advance()
        assert table["bird"].hp == hp


def test_a_blast_that_kills_its_maker_does_so_whatever_the_save():
    table = Table(ada=hero(), bird=beast("This Being is destroyed.", note="Action, Close Aura | Reflex"))
    table.do("bird", "ada", rolls=[PASS])
    assert table["bird"].out
    assert table["ada"].hp == 40
