"""One press does one thing, and a refused entry stops what was to follow it."""

import re

import pytest
from browser import *  # noqa: F403
from gm_fights import andrus, vagabond
from playwright.sync_api import expect

from encounters.files.errors import InputError
from planner.saved.lookup import journal_path, saved_position

SKIFFS = {
    "range": "near",
    "windward": "heroes",
    "heroes": {"name": "Petrel", "class": "river-skiff", "crew": 0},
    "foes": {"name": "Shrike", "class": "river-skiff", "crew": 0},
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def unit(table, view, id):
    return next(one for one in table.view(view["id"])["units"] if one["id"] == id)


def at_the_card(table, page, fight):
    view = table.send(table.send(table.start(fight), type="steer", level="veteran"), type="foes_turn")
    page.goto(table.link_to(view))
    expect(button(page, "Done")).to_be_visible()
    return view


def idle(page):
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def double_click(page, control, redrawn):
    """The second click comes once the page has been redrawn, as it does on a quick machine."""
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        redrawn()


def test_a_double_click_removes_one_hero(table, page):
    heroes = [{"name": name, "calling": "Fighter"} for name in ("Ada", "Bo", "Cy")]
    table.post("/api/party/vagabond", {"heroes": heroes})
    page.goto(table.url)
    double_click(
        page, button(page, "Remove hero 1"), lambda: expect(page.get_by_label("Name of hero 3")).to_be_hidden()
    )
    button(page, "Add a hero").click()
    expect(page.get_by_label("Name of hero 3")).to_have_value("Hero 3")
    expect(page.get_by_label("Name of hero 1")).to_have_value("Bo")


def test_a_double_click_ends_one_solo_heros_turn(table, page):
    view = table.start(vagabond(turn="heroes"), mode="solo")
    page.goto(table.link_to(view))
    expect(page.get_by_role("heading", name="Pike's turn")).to_be_visible()
    idle(page)
    button(page, "End turn").click()
    expect(page.get_by_role("heading", name="Wren's turn")).to_be_visible()
    idle(page)
    button(page, "End turn").dispatch_event("click", {"detail": 2})
    idle(page)
    assert table.view(view["id"])["version"] == view["version"] + 1


@pytest.mark.parametrize("fight", [vagabond, andrus])
def test_enter_twice_on_done_leaves_the_heroes_their_turn(table, page, fight):
    view = at_the_card(table, page, fight())
    button(page, "Done").press("Enter")
    expect(button(page, "Done")).to_have_count(0)
    idle(page)
    page.keyboard.press("Enter")
    idle(page)
    now = table.view(view["id"])
    assert (now["version"], now["turn"]["side"]) == (view["version"] + 1, "heroes")


def test_a_held_enter_presses_once(table, page):
    view = table.send(table.start(vagabond()), type="steer", level="veteran")
    page.goto(table.link_to(view))
    button(page, "Foes' turn").focus()
    page.keyboard.down("Enter")
    expect(button(page, "Done")).to_be_focused()
    page.keyboard.down("Enter")
    idle(page)
    assert table.view(view["id"])["version"] == view["version"] + 1


@pytest.mark.parametrize("fight", [vagabond, andrus])
def test_the_lit_fine_heals_nobody(table, fight):
    view = table.send(table.start(fight()), type="hurt", unit="pike", amount=1)
    table.send(view, type="mark", unit="pike", **{"as": "fine"})
    assert unit(table, view, "pike")["hp"] == unit(table, view, "pike")["max_hp"] - 1


@pytest.mark.parametrize("typed", ["1.5", "2-", "999999"], ids=["a fraction", "no number", "refused by the server"])
def test_done_waits_until_refused_damage_is_mended(table, page, typed):
    view = at_the_card(table, page, vagabond())
    field = page.get_by_label("Damage to Birch")
    field.press_sequentially(typed)
    button(page, "Done").click()
    idle(page)
    assert table.view(view["id"])["version"] == view["version"]
    field.fill("2")
    button(page, "Done").click()
    expect(button(page, "Done")).to_have_count(0)
    assert unit(table, view, "birch")["hp"] == 9 - 2


def test_a_refused_place_stops_the_click_that_left_its_field(table, page):
    view = at_the_card(table, page, vagabond())
    button(page, "Edit Pike").click()
    page.get_by_label("At", exact=True).fill("Z99")
    button(page, "Done").hover()
    page.mouse.down()
    expect(page.get_by_role("alert")).to_contain_text("Z99")
    page.mouse.up()
    idle(page)
    assert table.view(view["id"])["version"] == view["version"]


def test_a_refused_hull_stops_the_ships_order(table, page):
    view = table.start(andrus(ships=SKIFFS))
    page.goto(table.link_to(view))
    page.get_by_label("Hull of Petrel").fill("1.5")
    page.get_by_role("button", name=re.compile("^Board")).click()
    page.get_by_label("Hull of Petrel").fill("2")
    page.get_by_label("Hull of Petrel").blur()
    expect(button(page, "Undo")).to_be_enabled()
    voyage = table.view(view["id"])["panels"]["voyage"]
    assert (voyage["ending"], voyage["ships"][0]["hull"]) == ("sailing", 2)


def test_fights_that_are_called_off_or_end_at_sea_read_as_over(table, page):
    called_off = table.send(table.start(vagabond(name="Called off")), type="end_fight")
    at_sea = table.start(andrus(name="Chased", ships=SKIFFS | {"range": "distant"}))
    while (voyage := at_sea["panels"]["voyage"])["ending"] == "sailing":
        at_sea = table.send(at_sea, type="sail", order="run" if voyage["acting"] else None)
    for view, words in ((called_off, "The fight is called off"), (at_sea, "A ship gets away")):
        page.goto(table.link_to(view))
        expect(page.locator(".badge.turn")).to_have_text(words)
        expect(page.locator("path.ready")).to_have_count(0)
        page.get_by_role("link", name="Home", exact=True).click()
        expect(page.get_by_role("link", name=view["name"])).to_contain_text("· over ·")
        with pytest.raises(InputError, match="the fight is over"):
            saved_position(str(journal_path(table.home, view["id"])))
