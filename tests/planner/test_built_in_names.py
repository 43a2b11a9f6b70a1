"""The user's library changes neither a built-in fight nor a ready-made hero."""

import json

import pytest

from encounters.files.errors import InputError
from encounters.files.load import built_in_encounters, parse_encounter, read_encounter
from encounters.files.lookup import built_in_index
from encounters.files.save import write_out
from foemind.library import import_bytes
from foemind.web.prep import drafts, lobby
from planner.difficulty.tuning.api import tune

BLOCKS = {"vagabond": {"hp": 777}, "andrus": {"body": 1, "speed": 1, "wit": 1, "health": 77}}
HP = {"vagabond": 777, "andrus": 77}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path))
    return tmp_path


def bring_in(ruleset, *names):
    keys = {"ruleset": ruleset, "creatures": dict.fromkeys(names, BLOCKS[ruleset])}
    return import_bytes("mine.json", json.dumps(keys).encode()).creatures


def hp_of(ruleset, hero, foe, **keys):
    groups = [{"side": "heroes", "members": [hero]}, {"side": "foes", "members": [foe]}]
    return [one.hp for one in parse_encounter(json.dumps({"ruleset": ruleset, "groups": groups, **keys})).members]


def test_no_built_in_fight_changes_when_every_name_is_taken():
    before = {name: read_encounter(name) for name in built_in_encounters()}
    for ruleset in BLOCKS:
        used = {name for one in before.values() if one.ruleset == ruleset for name, _ in one.blocks}
        bring_in(ruleset, *used | {one.name for one in built_in_index(ruleset).definitions if one.ruleset == ruleset})
    for name, encounter in before.items():
        assert write_out(read_encounter(name)) == write_out(encounter), name


def test_a_tuned_copy_keeps_the_built_in_creatures(home):
    bring_in("vagabond", "Wolf", "Dire Wolf")
    tune("wolves-at-the-fold", out=home / "copy.yaml", heroes_win=0.5, within=0.3, fights=20, workers=1, seed=1)
    assert max(one.hp for one in read_encounter(home / "copy.yaml").members) < 200


@pytest.mark.parametrize(
    ("ruleset", "name"), [("vagabond", "Wizard"), ("vagabond", "Bard 3"), ("andrus", "Tide Guard")]
)
def test_a_ready_made_hero_keeps_its_name_among_heroes(ruleset, name):
    ready_made, _ = hp_of(ruleset, name, name)
    (one,) = bring_in(ruleset, name)
    assert one.warnings[-1].endswith(f'still means the ready-made one. This one is "{name} (imported)"')
    assert hp_of(ruleset, name, name) == [ready_made, HP[ruleset]]
    assert hp_of(ruleset, f"{name} (imported)", name) == [HP[ruleset]] * 2


@pytest.mark.parametrize("ruleset", BLOCKS)
def test_the_ready_made_party_stays_as_it_is(home, ruleset):
    heroes = lobby.lobby(ruleset).ready_made
    lobby.set_party(ruleset, lobby.PartyEdit(heroes=heroes), home)
    before = drafts.palette(ruleset, home).heroes
    bring_in(ruleset, *(hero.calling for hero in heroes))
    assert drafts.palette(ruleset, home).heroes == before


def test_an_import_says_which_built_in_name_it_takes():
    _, ours = hp_of("vagabond", "Fighter", "Dire Wolf")
    wolf, other = bring_in("vagabond", "Wolf, Dire", "Marsh Eft")
    assert 'takes the name "Dire Wolf"' in wolf.warnings[-1]
    assert not any("takes the name" in warning for warning in other.warnings)
    assert hp_of("vagabond", "Fighter", "Dire Wolf")[1] == 777
    assert hp_of("vagabond", "Fighter", "Dire Wolf", built_in=["Dire Wolf"])[1] == ours
    with pytest.raises(InputError, match=r'no built-in creature is called "Dire Wlof". Did you mean "Dire Wolf"'):
        hp_of("vagabond", "Fighter", "Wolf", built_in=["Dire Wlof"])
