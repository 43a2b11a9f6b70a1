"""Journals that an editor has saved, or a file manager has copied."""

from codecs import BOM_UTF8
from contextlib import closing

import pytest
from saved_fights import cellar, unit, wound

from foemind.play.session import Session, delete_fight, list_fights
from planner.saved.lookup import find_journal


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """The journal of a fight with one wound, and the rat's HP before it."""
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path))
    with closing(Session.create(tmp_path, cellar(), "gm", 1)) as session:
        hp = unit(session.state, "rat").hp
        wound(session)
    return tmp_path / "fights" / f"{session.id}.jsonl", hp


def rat_hp(home, id, wounds=0):
    with closing(Session.open(home, id)) as session:
        for _ in range(wounds):
            wound(session)
        return unit(session.state, "rat").hp


@pytest.mark.parametrize(
    "edit",
    [
        lambda raw: BOM_UTF8 + raw,
        lambda raw: raw + b"\n \n\n",
        lambda raw: b"\n" + raw.replace(b"\n", b" \n\n"),
        lambda raw: BOM_UTF8 + raw.replace(b"\n", b"\r\n") + b"\r\n\r\n",
        lambda raw: raw.replace(b"\n", b"\r"),
        lambda raw: raw.rstrip(),
    ],
)
def test_a_journal_from_an_editor_opens_whole_and_goes_on(tmp_path, saved, edit):
    path, hp = saved
    path.write_bytes(edit(path.read_bytes()))
    assert rat_hp(tmp_path, path.stem, wounds=2) == hp - 3
    assert rat_hp(tmp_path, path.stem) == hp - 3


@pytest.mark.parametrize("name", ["{} (1).jsonl", "Copy of {}.JSONL", "{}.jsonl.txt", "Höhle.jsonl"])
def test_a_copy_is_listed_and_is_a_fight_of_its_own(tmp_path, saved, name):
    path, hp = saved
    copy = path.with_name(name.format(path.stem))
    copy.write_bytes(path.read_bytes())
    (listed,) = (one for one in list_fights(tmp_path) if one.id != path.stem)
    assert listed.name.endswith(f"({copy.name})")
    assert find_journal(listed.id) == find_journal(copy.name) == copy
    assert (rat_hp(tmp_path, listed.id, wounds=1), rat_hp(tmp_path, path.stem)) == (hp - 2, hp - 1)
    with closing(Session.open(tmp_path, listed.id)) as session:
        assert session.id == listed.id
    delete_fight(tmp_path, listed.id)
    assert [one.id for one in list_fights(tmp_path)] == [path.stem]


def test_a_file_that_cannot_be_opened_is_listed_with_the_reason(tmp_path, saved):
    path, _ = saved
    path.with_name("Wide.jsonl").write_bytes(path.read_text().encode("utf-16"))
    path.with_name("notes.txt").write_text("Buy rope")
    problems = {one.name: one.problem for one in list_fights(tmp_path) if one.problem}
    assert problems.keys() == {"Wide.jsonl", "notes.txt"}
    assert "not UTF-8" in problems["Wide.jsonl"]
    assert "not a saved fight" in problems["notes.txt"]
