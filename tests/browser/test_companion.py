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


def tap_without_scrolling(phone, taps):
    """Before each tap, its button, any verdict and any keys for counts are whole on the screen."""
    for do, value in taps:
        needed = phone.locator(".wp-verdict, .wp-count-keys").all()
        for part in (control(phone, do, value), *needed):
            expect(part).to_be_in_viewport(ratio=1)
        tap(phone, do, value)
        assert phone.evaluate("scrollY") == 0


@pytest.mark.parametrize(("address", "scheme"), [("en/check", "light"), ("de/advice", "dark")])
def test_a_rider_taps_seven_times_and_then_three_and_never_scrolls(app, new_page, address, scheme):
    phone = app.open(new_page(phone=True, color_scheme=scheme), address)
    check(phone)
    before = [("company", "4 rider"), ("predict", "blue 4"), ("predict", "red 2"), ("joker", "blue")]
    for taps in ([*before, ("count", 1), ("count", 3), ("count", 1)], [("count", n) for n in (2, 3, 1)]):
        tap_without_scrolling(phone, taps)
        expect(phone.locator(".wp-verdict")).to_contain_text("★")
    check(phone)
    tap_without_scrolling(phone, [("score", "")])
    expect(phone.locator(".wp-last")).to_contain_text("+2")
    tap_without_scrolling(phone, [("new_game", "")])
    expect(phone.locator(".wp-last")).to_have_count(0)
    tap(phone, "undo")
    expect(phone.locator(".wp-last")).to_contain_text("+2")
    assert not phone.errors


@pytest.mark.parametrize("each_die", [False, True])
def test_the_seers_round_needs_no_scrolling(app, phone, each_die):
    app.open(phone, "de/check")
    dice = [("count", n) for n in (3, 0, 4, 0)]
    if each_die:
        dice = [("all_dice", "on"), *(("enter", face) for face in DICE), ("rethrow", "")]
        dice += [("enter", face) for face in ("red", "blue", "blue")]
    tap_without_scrolling(phone, [("company", 1), ("predict", "red 4"), ("joker", "red"), *dice])
    check(phone)
    tap_without_scrolling(phone, [("score", "")])
    expect(phone.locator(".wp-last")).to_contain_text("+4")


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
    tap(phone, "company", 2)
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
    for do, value in ("company", 1), ("predict", "red 4"), ("joker", "red"), ("all_dice", "on"):
        tap(phone, do, value)
    tap(phone, "enter", *DICE)
    expect(control(phone, "rethrow")).to_be_enabled()
    phone.evaluate("performance.now = ((now) => () => now)(performance.now())")  # However slow the answer is
    tap(phone, "rethrow")
    for box in (key.bounding_box() for key in phone.locator(".wp-keys button").all()):
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(phone)
    expect(phone.locator(".wp-question")).to_contain_text("Throw 3 dice")
