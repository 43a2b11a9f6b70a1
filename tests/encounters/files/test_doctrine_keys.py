"""Reading doctrines, and finding the one that fits."""

import json
import pickle
from dataclasses import replace

import pytest
from encounter_text import problems, yard

from encounters.core.doctrine import NEAREST, PLAIN, TO_WIN
from encounters.files.load import parse_encounter
from encounters.files.save import write_out
from encounters.files.sections.doctrines import our_doctrines

LINE = yard().splitlines().index("    leader: rat-2") + 1


def text(doctrine, more=""):
    return yard("leader: rat-2", f"doctrine: {doctrine}") + more


def read(doctrine, more="", origin="yard.yaml"):
    return pickle.loads(pickle.dumps(parse_encounter(text(doctrine, more), origin))).build().scenario.groups[1].doctrine


def test_our_eight_are_read_by_name_in_any_case():
    names = ["beast", "coward", "cunning", "mindless", "pack", "ruthless", "soldier", "zealot"]
    assert list(our_doctrines()) == [read(name.upper()).name for name in names] == names
    assert (read("mindless").knows, read("pack").knows, read("coward").withdraws_below) == (NEAREST, PLAIN, 0.35)


def test_ruthless_and_none_play_to_win():
    assert replace(read("ruthless"), name="") == read("none") == TO_WIN


def test_the_doctrine_that_fits_is_as_the_file_amends_it():
    assert read("") == read("beast")
    assert read("", "doctrines:\n  beast: {like: beast, skin: 2}\n").skin == 2


@pytest.mark.parametrize("written", ["", "none", "ruthless"])
def test_a_saved_encounter_keeps_its_doctrine(written):
    saved = json.dumps(write_out(parse_encounter(text(written))))
    assert parse_encounter(saved).build().scenario.groups[1].doctrine == read(written)


def test_keys_under_the_group_change_the_doctrine_that_it_is_like():
    own = read("{Like: soldier, Withdraws Below: 40 %, formations: Shield-Wall}")
    assert own == replace(read("soldier"), withdraws_below=0.4, formations=("shield wall",))


def test_the_file_s_own_come_first_and_may_amend_ours():
    more = "doctrines:\n  Pack: {like: pack, skin: 2}\n  rabid: {like: pack, withdraws_below: never}\n"
    assert read("rabid", more) == replace(read("pack"), name="rabid", skin=2, withdraws_below=0)


def test_a_doctrine_file_is_found_beside_the_encounter(tmp_path):
    (tmp_path / "guards.yaml").write_text("like: soldier\nsurrenders: false\n")
    own = read("guards.yaml", origin=tmp_path / "yard.yaml")
    assert own == replace(read("soldier"), name="guards", surrenders=False)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("solider", 'Did you mean "soldier"?'),
        ("{like: zelot}", 'Did you mean "zealot"?'),
        ("{flank: false}", 'Did you mean "flanks"?'),
        ("{formations: [screan]}", 'Did you mean "screen"?'),
        ("{withdraws_below: 25}", "like 25% or 0.25"),
        ("{skin: -1}", "at least 0"),
        ("{skin: .nan}", "skin"),
        ("[pack]", "a name, a file or a set of keys"),
        ("gone.yaml", "no doctrine file"),
    ],
)
def test_a_fault_has_its_line_and_its_likely_spelling(written, cause):
    [problem] = problems(text(written))
    assert problem.line == LINE
    assert cause in problem.cause


@pytest.mark.parametrize(("content", "cause"), [("knows: rolls", '"roles"'), ("like: own.yaml", "like itself")])
def test_a_fault_in_a_doctrine_file_names_that_file(tmp_path, content, cause):
    (tmp_path / "own.yaml").write_text(f"skin: 2\n{content}\n")
    [problem] = problems(text("own.yaml"), tmp_path / "yard.yaml")
    assert (problem.file, problem.line) == (str(tmp_path / "own.yaml"), 2)
    assert cause in problem.cause


def test_doctrines_that_are_like_each_other_are_refused_even_if_unused():
    assert "like itself" in problems(text("pack", "doctrines: {a: {like: b}, b: {like: a}}\n"))[0].cause


@pytest.mark.parametrize(
    ("ruleset", "foes", "fits"),
    [
        ("vagabond", "{is: Zombie, count: 3}", "mindless"),
        ("vagabond", "{is: Wolf, count: 4}", "pack"),
        ("vagabond", "Crocodile", "beast"),
        ("vagabond", "Crocodile, {is: Bandit, count: 2}", "soldier"),
        ("vagabond", "Necromancer", "cunning"),
        ("vagabond", "Knight", "soldier"),
        ("andrus", "Dusk Panther", "beast"),
        ("andrus", "Fleet Marine", "soldier"),
    ],
)
def test_foes_with_no_doctrine_get_the_one_that_fits_and_heroes_get_none(ruleset, foes, fits):
    hero = "Hunter 2" if ruleset == "vagabond" else "Corsair"
    groups = f"[{{side: heroes, members: [{hero}]}}, {{side: foes, members: [{foes}]}}]"
    encounter = parse_encounter(f"ruleset: {ruleset}\ngroups: {groups}")
    assert [group.doctrine.name for group in encounter.build().scenario.groups] == ["", fits]


@pytest.mark.parametrize("names", ["[pincer, line, Stack]", "'pincer, line'"])
def test_a_formation_that_there_no_longer_is_is_passed_over(names):
    assert read(f"{{formations: {names}}}").formations == ("line",)


@pytest.mark.parametrize(("blow", "fits"), [("Weapon", "soldier"), ("Greatclub", "soldier"), ("Fist", "pack")])
def test_a_cryptid_that_holds_a_weapon_is_no_beast(blow, fits):
    creature = f"{{kind: cryptid, hp: 9, morale: 8, actions: [{{name: {blow}, damage: d8}}]}}"
    groups = "[{side: heroes, members: [Hunter 2]}, {side: foes, members: [{is: Grub, count: 3}]}]"
    encounter = parse_encounter(f"ruleset: vagabond\ncreatures: {{Grub: {creature}}}\ngroups: {groups}")
    assert encounter.build().scenario.groups[1].doctrine.name == fits
