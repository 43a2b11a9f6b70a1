import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import FIGHTS, answer, command
from saved_fights import cellar, place, step, unit, wound

from encounters.files.errors import InputError
from foemind.play.session import NoSuchFight, Refused, Session, Stale, Unsaved, list_fights
from planner.saved.journal import Journal
from planner.saved.lookup import find_home, journal_path
from planner.saved.timeline import applied, differences
from policies.veteran.policy import Veteran

JSON = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=8,
)


@pytest.fixture
def session(tmp_path):
    return Session.create(tmp_path, cellar(), "gm", 1)


def reopened(session):
    return Session.open(session.home, session.id)


def path_of(session):
    return journal_path(session.home, session.id)


def rat_hp(session):
    return unit(session.state, "rat").hp


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(JSON, JSON)
def test_the_differences_turn_the_old_into_the_new_and_leave_it_alone(old, new):
    before = json.dumps(old)
    assert applied(old, json.loads(json.dumps(list(differences(old, new))))) == new
    assert json.dumps(old) == before


def test_a_line_holds_only_what_changed(session):
    wound(session)
    changes = json.loads(path_of(session).read_text().splitlines()[1])["changes"]
    assert changes == [[["state", "last_harm"], 1], [["state", "units", "rat", "hp"], 899]]


def test_undo_and_redo_go_all_the_way_across_restarts(session):
    for amount in (1, 2, 4):
        wound(session, amount=amount)
    for hp in (897, 899, 900):
        session = reopened(session)
        session.undo(session.version)
        assert rat_hp(session) == hp
    assert session.log == ["Round 1."]
    with pytest.raises(Refused, match="nothing to undo"):
        session.undo(session.version)
    for hp in (899, 897):
        session = reopened(session)
        session.redo(session.version)
        assert rat_hp(session) == hp
    wound(session, amount=10)
    session = reopened(session)
    assert (session.version, session.can_redo) == (9, False)
    assert [one["state"]["units"]["rat"]["hp"] for one, _ in session.positions()] == [900, 899, 897, 887]
    assert session.log == ["Round 1.", "Rat takes 1.", "Rat takes 2.", "Rat takes 10."]


def test_undo_does_not_roll_again(session):
    def play(session):
        for _ in range(12):
            with session.change(session.version, "Play") as change:
                step(change.rules, change.state, Veteran(change.rules, 0))
        return session.log, session.position()

    first = play(session)
    assert rat_hp(session) < 900
    while session.can_undo:
        session.undo(session.version)
    assert play(reopened(session)) == first


def test_a_stale_or_failed_change_changes_nothing(session):
    wound(session)
    before = session.position(), path_of(session).read_bytes()

    def fail(version):
        with session.change(version, "Fail") as change:
            unit(change.state, "rat").hp, change.notes["gm"] = 3, 1
            raise Refused("no")

    for version, error in ((0, Stale), (1, Refused)):
        with pytest.raises(error):
            fail(version)
    assert (session.position(), path_of(session).read_bytes()) == before
    assert (rat_hp(session), session.notes) == (899, {})


def test_a_last_write_torn_at_any_byte_is_dropped(session):
    wound(session)
    whole = path_of(session).read_bytes()
    wound(session, amount=50)
    last = path_of(session).read_bytes()[len(whole) :]
    for tail in [*(last[:cut] for cut in range(len(last) - 1)), b"\0" * 40 + last[40:], b"\0" * 4096]:
        path_of(session).write_bytes(whole + tail)
        assert len(Journal.read(path_of(session))[1]) == 2
    wound(reopened(session), amount=5)
    assert rat_hp(reopened(session)) == 894


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: [lines[0], lines[1].replace(b"899", b"898"), *lines[2:]], "line 2: this line .* is damaged"),
        (lambda lines: [lines[0], *lines[2:]], "line 2: .* or one is missing"),
        (lambda lines: [*lines[:2], lines[2][:-1], lines[3]], "line 3: this line .* is damaged"),
        (lambda lines: [lines[0].replace(b'"format":1', b'"format":2', 1), *lines[1:]], "a newer Foemind"),
        (lambda lines: [], "not a saved fight"),
    ],
)
def test_a_damaged_or_newer_journal_is_refused_and_left_alone(session, damage, cause):
    for _ in range(3):
        wound(session)
    raw = b"".join(damage(path_of(session).read_bytes().splitlines(keepends=True)))
    path_of(session).write_bytes(raw)
    with pytest.raises(InputError, match=cause):
        reopened(session)
    assert list_fights(session.home)[0].problem
    assert path_of(session).read_bytes() == raw


def test_a_change_that_cannot_be_flushed_is_not_made(session, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        with pytest.raises(Unsaved, match="No space left"):
            wound(session)
        with pytest.raises(Unsaved):
            Session.create(session.home, cellar(), "gm", 1)
    assert (rat_hp(session), reopened(session).version, len(list_fights(session.home))) == (900, 0, 1)
    wound(session, amount=3)
    assert rat_hp(reopened(session)) == 897


def test_a_session_that_has_fallen_behind_cannot_write_over_another(session):
    wound(reopened(session))
    with pytest.raises(Unsaved, match="another Foemind"):
        wound(session, amount=7)
    assert rat_hp(reopened(session)) == 899


@pytest.mark.parametrize("id", ["../out", "..", "", "/etc/passwd", "a/b", "a\\b", "a\0", "x" * 300, "missing"])
def test_an_id_names_nothing_outside_the_folder(session, id):
    shutil.copy(path_of(session), session.home / "out.jsonl")
    with pytest.raises(NoSuchFight):
        Session.open(session.home, id)


def test_a_journal_in_format_1_opens(tmp_path):
    (tmp_path / "fights").mkdir()
    shutil.copy(FIGHTS / "format-1.jsonl", tmp_path / "fights")
    session = Session.open(tmp_path, "format-1")
    assert (rat_hp(session), place(session.state, "rat-king"), session.can_redo) == (890, "G4", True)
    session.redo(session.version)
    assert rat_hp(session) == 790
    with session.change(session.version, "Play") as change:
        step(change.rules, change.state, Veteran(change.rules, 0))
    assert len(session.positions()) == 5


def test_commands_take_a_saved_fight_as_it_stands(session, monkeypatch):
    monkeypatch.setenv("FOEMIND_HOME", str(session.home))
    assert find_home() == session.home
    with session.change(0, "Edit") as change:
        change.state.put(unit(change.state, "rat"), change.state.board.find("H5"))
        unit(change.state, "rat").hp, unit(change.state, "ash").spent = 1, 20
    for fight in (session.id, "the cellar", path_of(session)):
        assert answer("plan", fight, "--policy", "veteran")["orders"][0]["path"][0] == "H5"
    assert not answer("odds", session.id, "rat", "Bite", "ash")["legal"]
    walks = [move["feet"] for move in answer("moves", session.id, "ash")["moves"] if not move["dash"]]
    assert max(walks) == unit(session.state, "ash").creature.speed - 20
    assert answer("simulate", session.id, "--fights", 10, "--seed", 1)["heroes_win"] == 1
    with session.change(1, "Edit") as change:
        change.state.remove(unit(change.state, "rat"), 1)
    assert "the fight is over" in command("plan", session.id).stderr
