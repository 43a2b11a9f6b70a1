"""An option that writes a file replaces only an earlier report."""

import json

import pytest
from running import command, sample
from sweep_files import PIKE, write_bestiary, write_spec

import foemind
from encounters.files.errors import InputError

QUICK = {"fights": 1, "rollouts": 1, "seed": 1, "workers": 1}


def never(*_):
    pytest.fail("the work began")


@pytest.fixture(params=["rate", "sweep"])
def write(request, tmp_path):
    if request.param == "rate":
        return lambda **options: foemind.rate(sample("lane"), **QUICK, **options)
    return lambda **options: foemind.sweep(write_spec(tmp_path, fights=1), workers=1, **options)


@pytest.mark.parametrize("option", ["report", "csv"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("blocks.txt", b"Stoat\nHD 1"),
        ("notes.html", b'<!doctype html>\n<html lang="en">\n<head>\n<title>Notes</title>'),
        ("loot.csv", b"fight,heroes,gold\n"),
        ("map.png", b"\x89PNG\xff"),
    ],
)
def test_any_other_file_is_refused_before_the_work_and_kept(write, tmp_path, option, name, content):
    file = tmp_path / name
    file.write_bytes(content)
    with pytest.raises(InputError, match="not an earlier report"):
        write(progress=never, **{option: file})
    assert file.read_bytes() == content


def test_an_earlier_report_is_replaced(write, tmp_path):
    files = {"report": tmp_path / "page.html", "csv": tmp_path / "rows.csv"}
    write(**files)
    for file in files.values():
        file.write_bytes(file.read_bytes().replace(b",cause\n", b"\n") + b"STALE")
    write(**files)
    assert not any(b"STALE" in file.read_bytes() for file in files.values())


def test_a_spreadsheet_with_a_column_of_the_users_is_kept(write, tmp_path):
    file = tmp_path / "rows.csv"
    write(csv=file)
    file.write_bytes(file.read_bytes().replace(b"\n", b",notes\n", 1))
    with pytest.raises(InputError, match="not an earlier report"):
        write(csv=file)


def test_the_page_and_the_spreadsheet_cannot_share_a_file(write, tmp_path):
    with pytest.raises(InputError, match="cannot share a file"):
        write(report=tmp_path / "out", csv=tmp_path / "out", progress=never)


def test_a_file_that_appears_during_the_work_is_kept(write, tmp_path):
    file = tmp_path / "rows.csv"
    with pytest.raises(InputError, match="not an earlier report"):
        write(csv=file, progress=lambda share: file.write_text("mine"))
    assert file.read_text() == "mine"


@pytest.mark.parametrize("imported", ["beasts/beasts.json", "beasts"])
def test_tune_never_replaces_a_file_that_the_fight_imports(tmp_path, imported):
    (tmp_path / "beasts").mkdir()
    beasts, fight = write_bestiary(tmp_path / "beasts"), tmp_path / "fight.json"
    groups = [{"side": "heroes", "members": ["Pike"]}, {"side": "foes", "members": ["Stoat"]}]
    fight.write_text(
        json.dumps({"ruleset": "vagabond", "import": imported, "creatures": {"Pike": PIKE}, "groups": groups})
    )
    before = beasts.read_text()
    result = command("tune", fight, "--heroes-win", "50%", "--out", beasts, "--force")
    assert (result.exit_code, beasts.read_text()) == (2, before)
    assert "reads this file" in result.stderr
