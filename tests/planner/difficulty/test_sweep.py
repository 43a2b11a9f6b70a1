import csv
import json
import os
import signal
import subprocess
import sys
from itertools import product

import pytest
from manual import section
from running import answer, command, environment
from sweep_files import BITE, PIKE, write_bestiary, write_spec

from encounters.files.errors import InputError
from planner import workers
from planner.difficulty.simulation import simulate
from planner.difficulty.sweeps import pieces, running
from planner.difficulty.sweeps.reading import read_sweep
from planner.difficulty.sweeps.running import PieceStore, sweep

YARD = {"grid": ["." * 8] * 3}


def one_core(spec, **options):
    return sweep(spec, workers=1, **options)


def interrupt_at(share):
    def progress(done):
        if done >= share:
            raise KeyboardInterrupt

    return progress


def test_every_combination_has_a_row_in_the_grids_order(tmp_path):
    parties = {"one": ["Pike"], "two": [{"is": "Pike", "count": 2}]}
    maps = {"open": "far", "yard": YARD}
    spec = write_spec(tmp_path, parties=parties, levels="1-2", maps=maps, policies=["book", "Book vs Random"], fights=1)
    rows = [(r.creature, r.count, r.party, r.level, r.map, r.foes) for r in one_core(spec).results]
    assert rows == list(product(["Stoat", "Boar"], [1, 2], parties, [1, 2], maps, ["book", "random"]))


def test_a_cell_is_the_fight_that_simulate_plays(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE", 7)
    keys = {"foes": "boar", "counts": 2, "levels": 4, "maps": YARD, "policies": "veteran vs book"}
    (row,) = one_core(write_spec(tmp_path, **keys, fights=20, seed=9)).results
    groups = [
        {"side": "heroes", "members": [{"is": "Pike", "count": 1}]},
        {"side": "foes", "members": [{"is": "Boar", "count": 2}]},
    ]
    fight = {"ruleset": "vagabond", "import": "beasts.json", "creatures": {"Pike": PIKE | {"level": 4}}, "map": YARD}
    (tmp_path / "fight.json").write_text(json.dumps(fight | {"groups": groups}))
    alone = simulate(tmp_path / "fight.json", fights=20, foes="book", seed=9, workers=1)
    assert (row.fights, row.heroes_win, row.rounds) == (20, alone.heroes_win, alone.rounds)
    assert row.someone_dies == row.hero_deaths == alone.hero_deaths > 0


def test_andrus_is_swept_on_the_map_and_scene_of_an_encounter(tmp_path):
    spec = tmp_path / "cliffs.yaml"
    spec.write_text("ruleset: andrus\nfoes: Deckhand\nparties: [Tide Guard]\nmaps: [eyrie-road]\nfights: 2\n")
    grid = read_sweep(spec)
    assert json.loads(grid.encounter(next(grid.cells())))["scene"] == {"environment": "highland", "light": "sun"}
    (row,) = one_core(spec).results
    assert (row.level, row.map, row.heroes_win) == (None, "eyrie-road", 1.0)


def test_a_hero_can_face_its_own_kind_and_namesakes_are_both_swept(tmp_path):
    rows = one_core(write_spec(tmp_path, foes=["Pike"], counts=1, levels=[2, 9], fights=1)).results
    assert [row.level for row in rows] == [2, 9]
    spec = write_spec(tmp_path, creatures={"Pike": PIKE, "Boar": {"hp": 1}})
    assert [(foe.name, foe.block["hp"]) for foe in read_sweep(spec).foes] == [
        ("Boar", 1),
        ("Stoat", 6),
        ("Boar (2)", 14),
    ]


def test_results_do_not_depend_on_the_number_of_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE", 5)
    monkeypatch.setattr(workers, "FORK_AFTER", 0)
    monkeypatch.setattr(workers, "SPAWN_AFTER", 0)
    spec = write_spec(tmp_path)
    assert sweep(spec, workers=2) == one_core(spec, fresh=True)


def test_an_interrupted_sweep_gives_what_it_has_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE", 6)
    spec = write_spec(tmp_path)
    part = one_core(spec, progress=interrupt_at(0.3))
    assert part.interrupted
    assert [row.fights for row in part.results] == [12, 6]
    with PieceStore(spec).path.open("a") as file:
        file.write(f"\n{'0' * 32} 6 6")
    rest = one_core(spec)
    assert (rest.resumed, rest.played, rest.interrupted) == (18, 30, False)
    assert rest.results == one_core(spec, fresh=True).results


def test_a_killed_sweep_resumes(tmp_path):
    spec = write_spec(tmp_path)
    script = (
        "import os, sys; from planner.difficulty.sweeps.running import sweep;"
        f"sweep(sys.argv[1], workers=1, progress=lambda done: done < 0.5 or os.kill(os.getpid(), {signal.SIGTERM:d}))"
    )
    assert subprocess.run([sys.executable, "-P", "-c", script, spec], env=environment()).returncode
    rest = one_core(spec)
    assert (rest.resumed, rest.played) == (24, 24)


def test_only_what_is_unchanged_is_resumed(tmp_path, monkeypatch):
    spec = write_spec(tmp_path, fights=2)
    one_core(spec)
    assert one_core(spec).played == 0
    write_bestiary(tmp_path, hp=7)
    assert one_core(spec).played == 4
    assert one_core(write_spec(tmp_path, fights=2, counts="1-3")).played == 4
    for change in ({"seed": 2}, {"scene": {"light": "dark"}}, {"rules": {"flat_damage": True}}, {"policies": "book"}):
        one_core(write_spec(tmp_path, fights=2))
        assert one_core(write_spec(tmp_path, fights=2, **change)).resumed == 0
    monkeypatch.setattr(pieces, "engine", lambda: "later")
    assert one_core(spec).resumed == 0


def test_a_worker_of_another_version_is_refused():
    with pytest.raises(InputError, match="another version"):
        pieces.play_piece(pieces.Piece(pieces.CellSetup("older", "{}", "book", "book", 1, 1), 0, 1))


def test_ctrl_c_prints_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr("foemind.cli.terminal.Bar.show", lambda bar, done: interrupt_at(0.5)(done))
    result = command("sweep", write_spec(tmp_path), "--workers", 1)
    assert result.exit_code == 130
    assert "Stoat" in result.stdout
    assert "2 of 4 cells finished" in result.stdout


def test_names_stay_text_in_the_terminal_the_page_and_the_spreadsheet(tmp_path):
    name = "=1+[red]<script>x</script>"
    creatures = {"Pike": PIKE, name: {"hp": 1, "actions": [BITE], "unmodelled": ["<i>Glares</i>"]}}
    spec = write_spec(tmp_path, name="<u>Test", creatures=creatures, foes=[name], fights=2)
    shown = command("sweep", spec, "--report", tmp_path / "a.html", "--csv", tmp_path / "a.csv").stdout
    assert name in shown
    assert "<i>Glares</i>" in shown
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<i>", "<u>"))
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["creature"] for row in rows] == [f"'{name}"] * 2
    for row, same in zip(rows, answer("sweep", spec)["results"], strict=True):
        assert [float(row[key]) for key in ("someone_dies_high", "rounds")] == pytest.approx(
            [same["death_interval"][1], same["rounds"]], abs=1e-6
        )


def test_the_heat_map_is_coloured_by_verdict_and_fits_the_terminal(tmp_path, monkeypatch):
    creatures = {"Pike": PIKE, "Moth": {"hp": 1}, "Doom": {"hp": 500, "actions": [BITE | {"damage": "90"}]}}
    spec = write_spec(tmp_path, creatures=creatures, foes=["Moth", "Doom"], counts="1-3", fights=4)
    lines = [line.split() for line in command("sweep", spec, columns=40).stdout.splitlines()]
    assert [line for line in lines if line[:1] == ["Creature"]] == [["Creature", "x1", "x2"], ["Creature", "x3"]]
    assert ["Moth", "100%", "(0%)"] in lines
    assert ["Doom", "0%", "(100%)"] in lines
    for key, value in (("FORCE_COLOR", "1"), ("COLORTERM", "truecolor"), ("TERM", "xterm"), ("NO_COLOR", "")):
        monkeypatch.setenv(key, value)
    coloured = command("sweep", spec).stdout.splitlines()
    assert {line[:4] for line in coloured if line.count("48;2;178;24;43") == 3} == {"Doom"}


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"foes": ["Stot"]}, 'line 7: no creature is called "Stot". Did you mean "Stoat"?'),
        ({"foes": []}, '"foes" is empty'),
        ({"counts": "3-1"}, 'line 5: counts: "3-1" is not a number'),
        ({"levels": [11]}, '"11" is not a number from 1 to 10'),
        ({"parties": None}, 'needs "parties"'),
        ({"policies": ["book vs vetran"]}, 'Did you mean "veteran"?'),
        ({"maps": ["nowhere.yaml"]}, "is no band, encounter file or built-in encounter"),
        ({"maps": {"cell": {"grid": ["..."]}}, "counts": [1, 5]}, 'line 7: 5 x Boar against "party" on "cell"'),
        ({"counts": 199, "parties": [{"is": "Pike", "count": 2}]}, "limit of 200 creatures"),
        ({"counts": "1-199", "levels": "1-10", "parties": [["Pike"]] * 13}, "51,740 cells, and the limit is 50,000"),
        ({"fights": 1_000_000, "policies": "mastermind"}, "the limit is 100,000,000"),
        ({"creatures": ["Wolf"]}, 'under "foes"'),
        ({"groups": [1]}, "this is an encounter"),
        ({"ruleset": "andrus", "import": [], "creatures": {}, "levels": 2}, "only Vagabond has Levels"),
    ],
)
def test_a_bad_file_is_refused_before_any_work(tmp_path, monkeypatch, changes, said):
    monkeypatch.setattr(running, "play_piece", None)
    result = command("sweep", write_spec(tmp_path, **changes), "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


def test_faults_come_together_and_an_output_is_checked_first(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "play_piece", None)
    with pytest.raises(InputError) as refusal:
        sweep(write_spec(tmp_path, counts=0, fights="many", foes=["Nobody"], map="near"))
    assert [problem.line for problem in refusal.value.problems] == [5, 6, 7, 8]
    with pytest.raises(InputError, match="there is no folder"):
        sweep(write_spec(tmp_path), csv=os.path.join(tmp_path, "missing", "a.csv"))


def test_the_manuals_example_is_a_sound_file(tmp_path):
    (tmp_path / "example.yaml").write_text(section("balancing.md", "Sweeps").split("```yaml\n")[1].split("```")[0])
    assert read_sweep(tmp_path / "example.yaml").size == 3 * 4 * 2 * 3 * 2 * 2
