import random

import pytest
from saved_fights import cellar, place, step, unit, wound

from encounters.core.creature import DOWN
from encounters.core.state import UNDECIDED
from encounters.files.load import built_in_encounters, open_fight, parse_encounter
from foemind.play.export import encounter_text
from foemind.play.session import Refused, Session
from policies.random import Random


def edit(session, how):
    with session.change(session.version, "Edit") as change:
        change.rebuild(how)


def add(session, **member):
    edit(session, lambda setup: setup["groups"][-1]["members"].append({"is": "Rat King", **member}))


def remove(session, id):
    def strike_off(setup):
        for group in setup["groups"]:
            group["members"] = [one for one in group["members"] if one["id"] != id]

    edit(session, strike_off)


def move(session, id, to):
    with session.change(session.version, "Move") as change:
        change.state.put(unit(change.state, id), change.state.board.find(to))


def test_a_newcomer_may_stand_where_another_began_or_fell_but_shares_no_square(tmp_path):
    session = Session.create(tmp_path, cellar(), "gm", 1)
    wound(session, amount=7)
    move(session, "rat", "G4")
    add(session, id="one", at="C2")
    add(session, id="two", at="G4")
    with session.change(session.version, "Fall") as change:
        unit(change.state, "one").hp = 0
        change.state.remove(unit(change.state, "one"), DOWN)
    add(session, id="three", at="C2")
    state = Session.open(tmp_path, session.id).state
    assert [place(state, id) for id in ("rat", "one", "three")] == ["G4", "C2", "C2"]
    assert place(state, "two") != "G4"
    assert (state.distance(unit(state, "two"), unit(state, "rat")), unit(state, "rat").hp) == (5, 893)
    members = {one.id: (one.at, one.hp) for one in parse_encounter(encounter_text(session.position())).members}
    assert (members["rat"], members["one"]) == (("G4", 893), ("C2", 0))
    with session.change(session.version, "Fall") as change:
        change.state.remove(unit(change.state, "ash"), DOWN)
    assert len(parse_encounter(encounter_text(session.position())).members) == 5


def test_a_wall_painted_on_a_creature_moves_it_aside_and_undo_puts_it_back(tmp_path):
    session = Session.create(tmp_path, cellar(), "gm", 1)
    edit(session, lambda setup: setup["map"]["grid"].__setitem__(1, ".##....."))
    assert not {place(session.state, "ash"), place(session.state, "rat")} & {"B2", "C2"}
    with pytest.raises(Refused, match="no room"):
        edit(session, lambda setup: setup["map"].update(grid=[".#######", *["########"] * 4]))
    session.undo(session.version)
    assert place(session.state, "ash") == "B2"


def test_an_edited_stat_block_takes_effect_and_the_others_are_not_built_again(tmp_path):
    session = Session.create(tmp_path, cellar(), "gm", 1)
    hero = unit(session.state, "ash").creature
    edit(session, lambda setup: setup["creatures"]["Rat King"].update(hp=12, speed=10))
    rat = unit(session.state, "rat")
    assert (rat.hp, rat.creature.speed) == (12, 10)
    assert unit(session.state, "ash").creature is hero


def test_places_that_were_only_stepped_off_to(tmp_path):
    keys = cellar(distances=[["B2", "C2", "far"]])
    del keys["map"]
    session = Session.create(tmp_path, keys, "gm", 1)
    move(session, "ash", "between B2 and C2")
    move(session, "rat", "back from C2")
    add(session, id="one")
    assert [place(session.state, id) for id in ("ash", "one")] == ["between B2 and C2", "back from C2"]
    edit(session, lambda setup: setup.update(distances=[]))
    assert (place(session.state, "ash"), session.setup["spots"]) == ("B2", ["B2", "C2"])


@pytest.mark.parametrize("name", built_in_encounters())
def test_anyone_can_be_added_or_removed_mid_fight_and_the_rest_stay_as_they_were(tmp_path, name):
    session, chance = Session.create(tmp_path, open_fight(name), "solo", 2), random.Random(name)

    def facts():
        units = session.position()["state"]["units"]
        return {id: (one["at"], one["hp"], one["out"], one["counters"]) for id, one in units.items()}

    for number in range(4):
        with session.change(session.version, "Play") as change:
            for _ in range(6):
                if change.state.result == UNDECIDED:
                    step(change.rules, change.state, Random(change.rules, number))
        before = facts()
        members = [one for group in session.setup["groups"] for one in group["members"]]
        named = [group["leader"] for group in session.setup["groups"] if "leader" in group]
        acting = [one["id"] for one in members if unit(session.state, one["id"]).ready]
        if number == 1:
            add(session, **{"is": members[-1]["is"]})
        else:
            gone = chance.choice((named if number else acting) or [one["id"] for one in members])
            remove(session, gone)
            assert gone not in facts()
        after = facts()
        assert all(after[id] == before[id] for id in after.keys() & before.keys())
    assert Session.open(tmp_path, session.id).position() == session.position()
