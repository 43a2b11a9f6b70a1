import re

from browser import *  # noqa: F403
from gm_fights import vagabond
from playwright.sync_api import expect


def test_the_sums_wait_behind_a_toggle(table, page):
    view = table.send(table.start(vagabond()), type="steer", level="veteran")
    page.goto(table.link_to(view))
    page.get_by_role("button", name="Foes' turn", exact=True).click()
    card = page.get_by_role("region", name="Foes' plan")
    sums = card.get_by_text(re.compile(r"about \d\.\d damage")).first
    expect(card).to_be_visible()
    expect(sums).to_be_hidden()
    card.get_by_text("The sums").click()
    expect(sums).to_be_visible()
