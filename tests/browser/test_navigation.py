"""The one line at the top of a player's page."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways


@pytest.mark.parametrize("host", ["app", "folder"])
def test_one_slim_line_leads_back_between_the_ways_and_to_the_other_language(request, host, phone):
    request.getfixturevalue(host).open(phone, "de/odds")
    for way, page in [("Erkunden", "odds"), ("Spielen", "play"), ("Am Tisch", "check")]:
        phone.locator("nav").get_by_role("link", name=way).tap()
        expect(phone.locator("nav [aria-current=page]")).to_have_text(way)
        switch = phone.locator(".wp[tabindex] [data-do=language]:visible")
        expect(switch).to_have_text("EN")
        targets = [*phone.locator("nav a:visible").all(), switch]
        boxes = [target.bounding_box() for target in targets]
        assert f"/de/{page}." in phone.url and len(boxes) == 5 and not scrolls_sideways(phone)
        assert all(box["y"] <= 2 and box["height"] == 44 <= box["width"] for box in boxes), boxes
        assert all(a["x"] + a["width"] <= b["x"] + 1 for a, b in itertools.pairwise(boxes)), boxes
    switch.tap()
    expect(phone.locator(".wp[lang=en]")).to_be_visible()


def test_a_panel_without_a_switch_leaves_the_language_to_the_line(app, phone):
    app.open(phone, "de/assignment").get_by_role("link", name="English").tap()
    expect(phone.locator(".wp[lang=en]")).to_be_visible()
