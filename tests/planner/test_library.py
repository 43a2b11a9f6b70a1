import io
import json
import sqlite3
import struct
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from typer.testing import CliRunner

from encounters.files.errors import InputError
from encounters.files.load import parse_encounter
from encounters.files.user_library import database
from foemind.checking import check
from foemind.cli.main import app
from foemind.library import export_creature, import_bytes, import_files, list_library, remove_imports

BLOCK = """Ditch Lurker TL 1.8
Medium Cryptid
HD: 4 (18 HP)  Speed: 30'
Zone: Frontline  Morale: 7
Armor: 1
Actions
Gaff [Melee Attack]: 3 (d6)
"""
MAP = json.dumps(
    {"format": 0.3, "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 8}}
    | {"line_of_sight": [], "portals": [], "lights": []}
)
HERO = json.dumps(
    {"name": "Tam", "level": 2, "class": "Fighter", "ancestry": "Human"}
    | {"assignedStats": dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 4)}
)


def npc(name, hd=2, key=None, **more):
    """Its HP is 4.5 a Hit Die."""
    bite = {"name": "Nip", "rollDamage": "d6", "extraInfo": "and pass [Endure] or be Prone"}
    system = {"hd": hd, "size": "medium", "armor": 1, "speed": 30, "actions": [bite], **more}
    return json.dumps({"name": name, "type": "npc", "system": system} | ({"_id": key} if key else {}))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return raw.getvalue()


def stating(size):
    """An archive whose one file claims a size that it does not have."""
    raw = bytearray(zipped({"a.json": npc("Eft") + " " * 5000}))
    struct.pack_into("<I", raw, raw.index(b"PK\x01\x02") + 24, size)
    return bytes(raw)


def hp_of(name, more=""):
    groups = f"groups:\n- {{side: heroes, members: [Fighter 1]}}\n- {{side: foes, members: ['{name}']}}\n"
    return parse_encounter(f"ruleset: vagabond\n{more}{groups}").members[1].hp


def listed(*words, **filters):
    return {one.name: one.hp for one in list_library(*words, **filters).creatures}


def statuses(result):
    return [(one.name, one.status) for one in result.creatures]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOEMIND_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_importing_twice_adds_nothing_and_a_change_updates(write):
    path = write("a.json", npc("Newt, Cinder", 2, "k1"))
    assert statuses(import_files(path)) == [("Newt, Cinder", "added")]
    assert (
        statuses(import_files(path, write("export.json", npc("Newt, Cinder", 2))))
        == [("Newt, Cinder", "unchanged")] * 2
    )
    assert statuses(import_files(write("moved.json", npc("Newt, Cinder", 4, "k1")))) == [("Newt, Cinder", "updated")]
    assert (listed(), hp_of("cinder NEWT"), hp_of("k1")) == ({"Newt, Cinder": 18}, 18, 18)


@pytest.mark.parametrize("keys", [("k1", "k2"), ("k1", "k1"), (None, None)])
def test_namesakes_keep_their_names_in_any_order(write, keys):
    paths = write("two/a.json", npc("Eft", 2, keys[0])), write("two/b.json", npc("Eft", 4, keys[1]))
    assert hp_of("Eft (2)", "import: two\n") == 18
    import_files(*paths)
    assert statuses(import_files(*reversed(paths))) == [("Eft (2)", "unchanged"), ("Eft", "unchanged")]
    assert listed() == {"Eft": 9, "Eft (2)": 18} == {name: hp_of(name) for name in listed()}


def test_namesakes_that_play_alike_are_two_if_foundry_says_so(write):
    import_files(write("a.json", npc("Eft", 2, "k1")), write("b.json", npc("Eft", 2, "k2")))
    assert listed() == {"Eft": 9, "Eft (2)": 9}


@pytest.mark.parametrize(
    ("files", "texts"),
    [
        (("pasted.txt", "pasted.txt"), (BLOCK, BLOCK.replace("4 (18", "2 (9"))),
        (("notes.md", "pasted.txt"), (BLOCK, npc("Ditch Lurker", 2))),
        (("lurker.json", "lurker (1).json"), (npc("Ditch Lurker", 4, "k1"), npc("Ditch Lurker", 2))),
        (("a.yaml", "b.yaml"), [f"ruleset: vagabond\ncreatures:\n  Ditch Lurker: {{hp: {hp}}}" for hp in (18, 9)]),
    ],
)
@pytest.mark.parametrize("is_upload", [True, False])
def test_a_corrected_paste_or_file_takes_the_place_of_the_wrong_one(write, files, texts, is_upload):
    for name, text in zip(files, texts, strict=True):
        result = import_bytes(name, text.encode()) if is_upload else import_files(write(name, text))
    assert statuses(result) == [("Ditch Lurker", "updated")]
    assert (listed(), hp_of("Ditch Lurker")) == ({"Ditch Lurker": 9}, 9)


def test_a_correction_goes_to_the_namesake_from_its_own_file(write):
    import_files(write("a.json", npc("Eft", 2)), write("b.json", npc("Eft", 4)))
    import_files(write("b.json", npc("Eft", 6)))
    assert listed() == {"Eft": 9, "Eft (2)": 27}


def test_a_namesake_in_a_collection_replaces_nothing():
    import_bytes("eft.json", npc("Eft", 2).encode())
    import_bytes("pack.zip", zipped({"eft.json": npc("Eft", 4)}))
    assert listed() == {"Eft": 9, "Eft (2)": 18}


def test_a_corrected_map_takes_the_name_and_the_earlier_one_is_kept():
    import_bytes("cave.uvtt", MAP.encode())
    (new,) = import_bytes("cave.uvtt", MAP.replace('"x": 4', '"x": 6').encode()).maps
    assert '"cave 2"' in new.notes[-1]
    assert [(one.name, one.columns) for one in list_library().maps] == [("cave", 6), ("cave 2", 4)]


@pytest.mark.parametrize("is_imported", [True, False])
def test_an_edit_wins_and_outlives_later_imports(write, is_imported):
    import_files(write("a.json", npc("Eft", 2, "k1")))
    edit = export_creature("eft").yaml.replace("hp: 9", "hp: 50")
    if is_imported:
        import_files(write("eft.yaml", edit))
    else:
        write("home/creatures/eft.yaml", edit)
    assert statuses(import_files(write("a.json", npc("Eft", 4, "k1")))) == [("Eft", "kept")]
    (one,) = list_library().creatures
    assert (one.hp, one.hides, hp_of("Eft"), hp_of("Eft (original)")) == (50, ("Eft (original)",), 50, 18)


def test_an_edit_of_an_edit_replaces_it_and_removing_it_brings_back_the_original(write):
    import_files(write("a.json", npc("Eft")))
    for before, after in ((9, 50), (50, 60)):
        import_files(write(f"{after}.yaml", export_creature("Eft").yaml.replace(f"hp: {before}", f"hp: {after}")))
    assert listed() == {"Eft": 60}
    with pytest.raises(InputError, match='Did you mean "Eft"'):
        remove_imports("Eft", "Efft")
    assert (remove_imports("eft").removed, listed()) == (("Eft",), {"Eft": 9})
    remove_imports("Eft")
    assert listed() == {}


def test_an_export_plays_as_its_original_and_overwrites_no_file(write):
    (original,) = import_files(write("a.json", npc("No: 1 #é", senses="Starsight"))).creatures
    export_creature("No: 1 #é", "out.yaml")
    (copy,) = check("out.yaml").creatures
    assert (copy.name, copy.understood, copy.unmodelled) == (original.name, original.understood, ("Sense: Starsight",))
    with pytest.raises(InputError, match="there already"):
        export_creature("Wolf", "out.yaml")


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"name": "cinder newt"}, ["Newt, Cinder"]),
        ({"kind": "Beasts"}, ["Eft", "Newt, Cinder"]),
        ({"kind": "hero"}, ["Tam"]),
        ({"threat_level": 2}, ["Husk", "Newt, Cinder"]),
        ({"threat_level": "2.0"}, ["Husk"]),
        ({"threat_level": "1 - 2"}, ["Eft", "Husk"]),
        ({"threat_level": "2.5+", "kind": "beast"}, ["Newt, Cinder"]),
        ({"game": "Andrus"}, []),
        ({"name": "dire wolf", "built_in": True}, ["Dire Wolf"]),
    ],
)
def test_filters(filters, names):
    foes = (("Newt, Cinder", "Beasts", 2.9), ("Eft", "Beasts", 1), ("Husk", "Undead", 2))
    files = {f"{name}.json": npc(name, beingType=kind, threatLevel=level) for name, kind, level in foes}
    import_bytes("all.zip", zipped(files | {"tam.json": HERO}))
    assert list(listed(**filters)) == names


@pytest.mark.parametrize("is_unpacked", [False, True])
def test_a_foundry_systems_source_gives_its_creatures_and_one_line_for_the_rest(write, is_unpacked):
    item = json.dumps({"name": "Rope", "type": "equipment", "_id": "i", "system": {}})
    files = {
        "packs/_source/bestiary/Eft.json": npc("Eft"),
        "packs/_source/bestiary/Cut.json": npc("Cut")[:40],
        "packs/_source/bestiary/Beasts.json": json.dumps({"name": "Beasts", "type": "Actor", "_id": "f"}),
        "packs/_source/humanlike/Tinker.json": npc("Tinker", 4),
        **{f"packs/_source/gear/{number}.json": item for number in range(30)},
        **{"lang/en.json": "{", "README.md": BLOCK, "assets/eft.png": b"\x89PNG"},
    }
    files = {f"game-main/{name}": content for name, content in files.items()}
    for name, content in files.items() if is_unpacked else ():
        write(name, content)
    result = import_files("game-main" if is_unpacked else write("game.ZIP", zipped(files)))
    assert listed() == {"Eft": 9, "Tinker": 18}
    cut, rest = result.skipped
    assert (cut.file.endswith("Cut.json"), cut.is_faulty, rest.reason[:6]) == (True, True, "31 of ")


BAD = {
    "empty.json": (b"", "empty"),
    "cut.json": (npc("Eft")[:50], "cut off"),
    "other.json": ('{"name": "Orc", "type": "npc", "system": {"attributes": {}}}', "not a Vagabond creature"),
    "system.json": (npc("Orc")[:-1] + ', "_stats": {"systemId": "ose"}}', '"ose"'),
    "item.json": ('{"name": "Rope", "type": "equipment", "system": {}}', "not an NPC"),
    "list.json": ("[1]", "neither"),
    "art.png": (b"\x89PNG\r\n", "picture"),
    "art.txt": (b"\x89PNG\r\n", "not UTF-8"),
    "half.yaml": ("ruleset: vagabond\ncreatures:\n  A: {hp: 3}\n  B: {hp: many}\n", "line 4"),
    "bomb.yaml": ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25)), "alias"),
    "cut.uvtt": (MAP[:40], "cut.uvtt"),
    "empty.zip": (b"", "empty"),
    "bare.zip": (zipped({"art.png": "x"}), "nothing to import|holds no"),
    "cut.zip": (zipped({"a.json": npc("Eft")})[:-30], "cut off"),
    "huge.zip": (stating(101 << 20), "limit of 100 MB"),
    "understated.zip": (stating(400), "stated size"),
    "overstated.zip": (stating(9000), "stated size"),
    "bzip.zip": (zipped({"a.json": npc("Eft")}, zipfile.ZIP_BZIP2), "usual way"),
    **{
        f"out{number}.zip": (zipped({"a.json": npc("Eft"), name: "x"}), "outside")
        for number, name in enumerate(("../x.png", "a/../../x", "/x.json", "..\\x.json", "C:x.json"))
    },
}


@pytest.mark.parametrize("name", BAD)
def test_a_refusal_names_the_cause_and_stores_nothing(write, home, name):
    content, cause = BAD[name]
    path = write(name, content)
    with pytest.raises(InputError, match=cause) as refusal:
        import_bytes(name, path.read_bytes())
    assert name in str(refusal.value)
    with pytest.raises(InputError, match=cause):
        import_files(path, *([] if name == "item.json" else [write("good.json", npc("Good")), write("m.uvtt", MAP)]))
    assert not home.exists()


def test_every_format_reads_alike_by_every_way_in(write):
    files = {"eft.json": npc("Eft"), "tam.json": HERO, "notes.md": BLOCK, "cave.dd2vtt": MAP, "shopping.txt": "Eggs"}
    for name, content in files.items():
        write(f"all/{name}", content)
    write("all.zip", zipped(files))
    expected = {"Eft": 9, "Tam": 8, "Ditch Lurker": 18}
    for source in ("all", "all.zip"):
        assert {name: hp_of(name, f"import: {source}\n") for name in expected} == expected
    for result in (check("all"), check("all.zip"), import_files("all"), import_bytes("x.zip", zipped(files))):
        assert {one.name: one.hp for one in result.creatures} == expected
        assert ([(one.name, one.columns) for one in result.maps], result.skipped) == ([("cave", 4)], ())
    assert (listed(), len(list_library().maps)) == (expected, 1)
    assert (remove_imports("Cave").removed, list_library().maps) == (("cave",), ())


def test_imports_at_once_all_arrive():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda hd: import_bytes(f"{hd}.json", npc("Eft", hd, f"k{hd}").encode()), (2, 4, 6, 8, 2, 4)))
    assert sorted(listed().values()) == [9, 18, 27, 36]


def test_an_import_that_fails_while_storing_changes_nothing(write):
    import_files(write("a.json", npc("Eft", 2, "k1")))
    write("home/maps", "a file where the folder should be")
    with pytest.raises(InputError, match="cannot be stored"):
        import_files(write("a.json", npc("Eft", 4, "k1")), write("b.json", npc("Husk")), write("cave.uvtt", MAP))
    assert listed() == {"Eft": 9}


def test_a_fight_reads_only_the_creatures_that_it_names(write):
    import_files(write("a.json", npc("Eft")), write("b.json", npc("Husk")))
    with closing(sqlite3.connect(database.location())) as base, base:
        base.execute("UPDATE creatures SET record = '{' WHERE name = 'Husk'")
    assert hp_of("Eft") == 9
    with pytest.raises(InputError, match="damaged"):
        hp_of("Husk")


def test_a_later_format_is_refused_and_left_alone(write):
    import_files(write("a.json", npc("Eft")))
    with closing(sqlite3.connect(database.location())) as base:
        base.execute("PRAGMA user_version = 2")
    before = database.location().read_bytes()
    with pytest.raises(InputError, match="a later Foemind"):
        import_files(write("b.json", npc("Husk")))
    assert database.location().read_bytes() == before


def test_a_better_reader_applies_to_earlier_imports(write, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("encounters.files.importers.foundry.creature.read_actor", lambda data: ("Eft", {"hp": 1}))
        import_files(write("a.json", npc("Eft")))
    assert hp_of("Eft") == 1
    monkeypatch.setattr(database, "READER", database.READER + 1)
    assert hp_of("Eft") == 9


def test_the_commands(write):
    def run(*arguments, text=None):
        return CliRunner().invoke(app, arguments, input=text, env={"COLUMNS": "200"})

    paste = BLOCK.replace("Armor: 1\n", "Armor: 1\nwibble \x1b[31m wobble\n")
    for command in ("check", "import"):
        shown = run(command, "-", text=paste).stdout
        assert ("wibble" in shown, "\x1b" in shown) == (True, False)
        assert "wibble" in run(command, "-", "--json", text=paste).stdout
    edit = run("export", "ditch lurker").stdout
    for hp in (30, 40):
        assert run("import", "-", text=edit.replace("hp: 18", f"hp: {hp}")).exit_code == 0
    (one,) = json.loads(run("list", "lurk", "--type", "cryptid", "--tl", "1", "--json").stdout)["creatures"]
    assert (one["hp"], one["armor"], one["speed"], one["morale"], one["actions"]) == (40, 1, 30, 7, ["Gaff"])
    assert "hides Ditch Lurker (original)" in run("list").stdout
    for bad in (("list", "--tl", "high"), ("export", "Nobody"), ("import", "missing.json")):
        result = run(*bad)
        assert (result.exit_code, result.stdout, bad[-1] in result.stderr) == (2, "", True)
