import json

from running import command, python, sample

from foemind.cli import options
from planner.difficulty.simulation import COMPILED

TOLD = 0 if COMPILED else 1


def notices():
    result = command("simulate", sample("lane"), "--fights", 2, "--workers", 1, "--json")
    assert json.loads(result.stdout)["compiled"] == COMPILED
    return result.stderr.count("C compiler")


def test_only_the_interpreted_build_says_how_to_get_the_fast_one_and_once_a_version(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path / "not" / "made"))
    assert [notices(), notices()] == [TOLD, 0]
    monkeypatch.setattr(options, "version", lambda: "99")
    assert [notices(), notices()] == [TOLD, 0]


def test_a_data_folder_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path / "file" / "home"))
    assert [notices(), notices()] == [TOLD, TOLD]


def test_the_version_is_shown_even_from_the_source():
    assert command("--version").stdout.split() == ["foemind", options.version()]


def test_a_plan_does_not_wait_for_libraries_that_it_has_no_use_for():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import foemind.cli.main as m; m.main()"
    loaded = set(python("-c", script, "plan", "toll-bridge", "--policy", "book").splitlines()[-1].split())
    assert "encounters" in loaded
    assert not loaded & {"fastapi", "jinja2", "lark", "matplotlib", "numpy", "ortools", "scipy"}
