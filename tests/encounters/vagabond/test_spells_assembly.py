import pytest

from encounters.files.vagabond.casts import DELIVERIES, SPELLS, Cast, Caster, find_spell, mana_cost, refusal, uses_of
from encounters.files.vagabond.spells import assemble, read_cast, spellbook

MAGE = Caster(level=5, difficulty=10, stat=5, mana=20, cap=8)


@pytest.mark.parametrize(
    ("name", "mana"),
    [
        ("Burn", 0), ("Burn (effect)", 0), ("Burn (d6, effect)", 1), ("Burn (3d6)", 2), ("Burn (Touch)", 0),
        ("Burn (3 Targets)", 2), ("Burn (Cube)", 1), ("Burn (Cube, 3 cubes)", 3), ("Burn (Glyph)", 2),
        ("Burn (Aura)", 2), ("Burn (Aura, 20 ft)", 4), ("Burn (Cone)", 2), ("Burn (Cone, 25 ft)", 6),
        ("Burn (Line, 50 ft)", 4), ("Burn (Line, 40 ft, 10 ft wide)", 6), ("Burn (Sphere, 2d6)", 3),
        ("Burn (Sphere, 15 ft, 2d6, effect)", 6), ("Burn (Imbue)", 0), ("Burn (Imbue, 2 Targets)", 2),
        ("Life", 0), ("Life (3d6)", 3), ("Life (2d6, effect)", 2), ("Hold (+2 HD)", 2), ("Gust (+1 HD, +2 power)", 3),
        ("Enchant Weapon", 5),
    ],
)  # fmt: skip
def test_what_a_cast_costs(name, mana):
    action = assemble(read_cast(name), MAGE)
    assert action.mana == mana
    assert read_cast(action.name) == read_cast(name)


def test_names():
    assert assemble(Cast("Burn", dice=1), MAGE).name == "Burn"
    assert assemble(read_cast("burn (2D6,sphere)"), MAGE).name == "Burn (Sphere, 2d6, 3 Mana)"


def test_features_cheapen_only_the_delivery():
    wizard = Caster(2, 10, 5, 8, 6, delivery_discount=1)
    assert [mana_cost(read_cast(name), wizard) for name in ("Burn (Sphere)", "Burn (2d6)")] == [1, 1]
    revelator = Caster(4, 10, 5, 8, 7, features=frozenset({"free-aura"}))
    assert [mana_cost(read_cast(name), revelator) for name in ("Exalt (Aura)", "Exalt (Aura, 15 ft)")] == [0, 1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Burn (Sphere, 8d6)", "costs 9 Mana, and the caster can spend at most 8"),
        ("Fear (d6)", "Fear deals no damage"),
        ("Burn (Touch, 2 Targets)", "cannot be enlarged"),
        ("Burn (Cone, 17 ft)", "cannot be 17"),
        ("Burn (Ball)", "no part of a Cast"),
        ("Bern", 'Did you mean "Burn"'),
    ],
)
def test_an_illegal_cast_is_refused_with_the_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        assemble(read_cast(name), MAGE)


@pytest.mark.parametrize("name", SPELLS)
def test_every_legal_cast_assembles_and_reads_back(name):
    for spell in uses_of(find_spell(name)):
        casts = [Cast(spell.name, way, *parts) for way in DELIVERIES for parts in ((1, False), (0, True), (2, True))]
        legal = [cast for cast in casts if not refusal(cast, MAGE)]
        assert bool(legal) == bool(spell.type or spell.do)
        assert [read_cast(assemble(cast, MAGE).name) for cast in legal] == legal


def test_the_repertoire_is_small_and_affordable():
    book = spellbook(["Burn", "Zap", "Life", "Hold", "Color", "Bless", "Frostburn"], MAGE, [])
    assert len(book.actions) == 16
    assert {"Burn", "Zap", "Life", "Hold", "Color", "Bless"} <= {action.name for action in book.actions}
    assert max(action.mana for action in spellbook(["Burn"], Caster(1, 10, 5, 2, 6), []).actions) == 2


def test_only_what_bears_on_a_fight_is_reported():
    book = spellbook(["Knock", "Truth", "Portal", "Wish"], MAGE, [])
    assert book.actions == []
    assert sorted(note.partition(":")[0] for note in book.unmodelled) == ["Spell Portal", "Spell Wish"]
