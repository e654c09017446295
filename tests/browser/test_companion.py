"""The companion on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.table import control, settle, tap, unfold
from wizardprob.game import Game, Setup
from wizardprob.state.companion.saving import to_fragment
from wizardprob.state.companion.table import CompanionTable

DICE = ["red", "red", "wizard", "blue", "blue", "green", "yellow"]


def check(page):
    assert not scrolls_sideways(page) and serious_violations(page, ".wp") == []


@pytest.mark.parametrize(("address", "scheme"), [("en/check", "light"), ("de/advice", "dark")])
def test_a_round_takes_fourteen_taps_and_no_scrolling(app, new_page, address, scheme):
    phone = app.open(new_page(phone=True, color_scheme=scheme), address)
    taps = [("predict", "red 4"), ("joker", "red"), *(("enter", face) for face in DICE), ("rethrow", "")]
    taps += [*(("enter", face) for face in ("red", "blue", "blue")), ("score", "")]
    for number, (do, value) in enumerate(taps):
        expect(control(phone, do, value)).to_be_in_viewport(ratio=1)
        if number in (0, 2, 9):
            check(phone)
        tap(phone, do, value)
        assert phone.evaluate("scrollY") == 0
    expect(phone.locator(".wp-last")).to_contain_text("+4")
    assert not phone.errors


def test_a_typed_sheet_is_advised_and_survives_a_reload_at_any_moment(app, phone):
    app.open(phone, "de/advice")
    tap(phone, "sheets")
    phone.locator("[name='sheet 0']").fill("Rot 5 x, Blau 4 -1, Grün 2 Na")
    phone.reload()
    expect(phone.locator("[name='sheet 0']")).to_have_value("Rot 5 x, Blau 4 -1, Grün 2 Na")
    settle(phone)
    phone.locator("[name='sheet 0']").fill("Rot 5 x, Blau 4 -1, Grün 2 Narr 1")
    tap(phone, "players", 3)
    expect(phone.locator("[name='sheet 0']")).to_have_value("Rot 5 X, Blau 4 -1, Grün 2 Narr 1")
    check(phone)
    phone.get_by_role("button", name="Fertig").last.click()
    tap(phone, "seer", 2)
    app.open(phone, "de/check")
    expect(phone.locator(".wp-last")).to_contain_text("4 Punkte")
    expect(control(phone, "seer", 2)).to_have_attribute("aria-pressed", "true")
    assert not phone.errors


def test_a_sheet_that_the_release_left_in_the_browser_opens(app, phone):
    released = (Path(__file__).parents[1] / "views" / "companion" / "format-1-advice.json").read_text()
    app.open(phone, "en/rules").wait_for_load_state()
    phone.evaluate("text => Object.assign(localStorage, JSON.parse(text))", released)
    app.open(phone, "en/advice")
    expect(phone.locator("[data-do=edit_cell][data-value='0:red 4']")).to_have_text("XX")
    expect(phone.locator("[data-do=resume]")).to_have_count(1)


def test_a_link_opens_the_position_and_leads_on_to_a_game(app, phone, new_page):
    app.open(phone, "en/check")
    tap(phone, "follow_others")
    for name, text in (("name 1", "Ada"), ("score 1", "12"), ("crosses 1", "5")):
        phone.locator(f"[name='{name}']").fill(text)
    check(phone)
    phone.keyboard.press("Enter")
    expect(phone.locator(".wp-win")).to_have_count(2)
    check(phone)
    fragment = phone.locator("[data-copy*='#position=']").get_attribute("data-copy").split("#")[1]

    other = new_page()
    other.goto(f"{app.url('de/advice')}#{fragment}")
    expect(other.locator(".wp-players")).to_contain_text("Ada")
    other.wait_for_function("!location.hash")
    tap(other, "predict", "red 4")
    other.reload()
    expect(other.locator(".wp-chips")).to_contain_text("Rot 4")
    unfold(other, "Spielstand teilen")
    other.get_by_role("link", name="Gegen den Computer").click()
    expect(other.locator("[data-phase=joker] .wp-players")).to_contain_text("Ada")
    assert not other.errors


def test_a_link_opens_in_jupyterlab_too(lab, page):
    position = CompanionTable(Game(Setup(["0"], real_dice=True, sheets=["red 5 x"], may_be_over=True)))
    page.goto(f"{lab.url('en/check')}#{to_fragment(position)}")
    expect(page.locator(".wp-last")).to_contain_text("5 points")


def test_a_double_tap_presses_nothing_that_comes_to_lie_under_the_finger(app, phone):
    app.open(phone, "en/check")
    for do, values in ("predict", ["red 4"]), ("joker", ["red"]), ("enter", DICE):
        tap(phone, do, *values)
    expect(control(phone, "rethrow")).to_be_enabled()
    phone.evaluate("performance.now = ((now) => () => now)(performance.now())")  # However slow the answer is
    tap(phone, "rethrow")
    for box in (key.bounding_box() for key in phone.locator(".wp-keys button").all()):
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(phone)
    expect(phone.locator(".wp-question")).to_contain_text("Throw 3 dice")
