"""Darkness, light and the Senses."""

import pytest
from vagabond_fights import Table, foe, hero, passes

DARK = {"scene": {"light": "dark"}}
SHOT = {"attack": "ranged"}


@pytest.mark.parametrize(("knacks", "edge"), [("darksight", -1), ([], 0)])
def test_darkness_blinds_those_with_no_sense_for_it(knacks, edge):
    """Where both are blind, the Favor and the Hinder cancel."""
    table = Table(top=DARK, ann=hero(), imp=foe(knacks=knacks))
    assert table.mean("imp", "ann") == pytest.approx((1 - passes(10, edge)) * 3.5)
    assert table.mean("ann", "imp") == pytest.approx(passes(10, edge) * 3.5 + 0.25)


@pytest.mark.parametrize(("at", "is_lit"), [("H5", True), ("I5", False)])
def test_a_light_reaches_near(at, is_lit):
    link = foe("B5", side="heroes", knacks="sheds-light")
    table = Table(top=DARK, ann=hero(weapons=["crossbow"]), link=link, imp=foe(at, SHOT))
    assert (table.refusal("ann", "imp") == "") == is_lit
    assert table.refusal("imp", "ann") == ""


SENSES = {
    "darksight": {"dark"},
    "allsight": {"dark", "invisible"},
    "blindsight": {"dark", "invisible", "blinded"},
    "echolocation": {"dark", "invisible", "blinded"},
    "seismicsense": {"dark", "invisible", "blinded"},
    "telepathy": {"dark", "invisible", "blinded"},
}


@pytest.mark.parametrize("sense", SENSES)
@pytest.mark.parametrize("trouble", ["dark", "invisible", "blinded"])
def test_what_each_sense_overcomes(sense, trouble):
    table = Table(
        top=DARK if trouble == "dark" else None,
        ann=hero(conditions=["invisible"] * (trouble == "invisible")),
        imp=foe("H5", SHOT, knacks=sense, conditions=["blinded"] * (trouble == "blinded")),
    )
    assert (table.refusal("imp", "ann") == "") == (trouble in SENSES[sense])


@pytest.mark.parametrize(
    ("knacks", "prey"),
    [
        ("seismicsense", {"at": "A5+10", "fly": 30}),
        ("telepathy", {"at": "A5", "kind": "artificial"}),
        ("echolocation, silenced", {"at": "A5"}),
    ],
)
def test_what_each_sense_misses(knacks, prey):
    table = Table(top=DARK, ox=foe(side="heroes", **prey), imp=foe("H5", SHOT, knacks=knacks))
    assert table.refusal("imp", "ox") != ""


def test_light_is_judged_where_the_attacker_will_stand():
    link = foe("A4", side="heroes", knacks="sheds-light")
    table = Table(top=DARK, ann=hero("D5"), link=link, imp=foe("J5", knacks="darksight"))
    assert table.brief("imp", "ann", to="E5").reply == "Ann Blocks on 10+."


def test_a_light_carried_forward_shows_a_target():
    table = Table(top=DARK, ann=hero(), imp=foe("K5", SHOT, knacks="sheds-light"))
    assert table.refusal("imp", "ann", to="H5") != ""
    assert table.refusal("imp", "ann", to="G5") == ""
