"""A game against a character on a phone: its moves play out, and its end can be shared."""

import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.table import control, phase, play_until, resume_code, settle, tap, unfold
from tests.views.round.test_stage import riding
from tests.views.table.test_record import first_that
from wizardprob.game.saving import to_code

SPIES = """
window.tones = 0;
window.shakes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.tones += 1; start.call(this, when); };
navigator.vibrate = (pattern) => shakes.push(pattern);
"""


def take_up(app, page, game):
    app.open(page, "en/play")
    unfold(page, "Continue a saved game")
    page.get_by_label("Paste a resume code").fill(to_code(game))
    page.keyboard.press("Enter")
    expect(control(page, "leave")).to_be_in_viewport(ratio=0.9)
    settle(page)


def test_the_first_screen_is_the_game_and_a_new_one_is_always_in_sight(app, phone):
    app.open(phone, "de/play")
    for rung in phone.locator("[data-do=challenge]").all():
        expect(rung).to_be_in_viewport(ratio=1)
    assert serious_violations(phone, ".wp") == [] and not scrolls_sideways(phone)
    tap(phone, "challenge")
    for wanted in "predict", "seer", "result":
        play_until(phone, wanted)
        expect(control(phone, "leave")).to_be_in_viewport(ratio=1)
        expect(phone.locator(".wp-players")).to_be_in_viewport(ratio=1)
    assert serious_violations(phone, ".wp") == [] and not scrolls_sideways(phone)


def test_a_bots_moves_play_out_once_and_a_tap_only_skips(app, new_page):
    page = new_page(phone=True, reduced_motion="no-preference")
    page.clock.install()
    take_up(app, page, riding().panel.game)
    scene = page.locator(".wp-scene")
    expect(control(page, "score")).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    tap(page, "score")
    assert phase(page) == "result"
    expect(scene).to_contain_text("Throw 1 of 3")
    expect(page.locator(".wp-players .wp-result").first).to_have_css("opacity", "0")
    page.clock.run_for(1000)
    expect(scene).to_contain_text("throws")
    code, box = resume_code(page), control(page, "next").bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(scene).to_have_count(0)
    page.clock.resume()
    settle(page)
    assert (phase(page), resume_code(page)) == ("result", code)
    expect(page.locator(".wp-log")).to_contain_text("kept")
    page.reload()
    settle(page)
    assert scene.count() == 0 and not page.errors


def test_with_reduced_motion_the_end_comes_at_once_and_cues_wait_for_their_switches(app, phone):
    phone.add_init_script(SPIES)
    take_up(app, phone, riding().panel.game)
    tap(phone, "stay")
    assert phone.evaluate("[tones, shakes, document.querySelector('.wp-scene')]") == [0, [], None]
    for switch in "sound", "vibration":
        tap(phone, switch)
    phone.wait_for_function("wizardprobPage.audio.state === 'running'")
    heard = phone.evaluate("tones")
    tap(phone, "score")
    assert phone.evaluate("tones") > heard and phone.evaluate("shakes.length") == 1
    assert not phone.errors


@pytest.mark.parametrize("has_share_sheet", [False, True])
def test_the_result_is_shared_as_a_png_or_downloaded(app, phone, has_share_sheet):
    sharing = "async ({ files }) => { window.sent = [files[0].type, navigator.userActivation.isActive]; }"
    phone.add_init_script(f"navigator.share = {sharing if has_share_sheet else 'undefined'};")
    take_up(app, phone, first_that((0,)))
    assert serious_violations(phone, ".wp") == [] and not scrolls_sideways(phone)
    button = phone.get_by_role("button", name="Share as a picture")
    if has_share_sheet:
        button.tap()
        assert phone.evaluate("window.sent") == ["image/png", True]
        return
    with phone.expect_download() as download:
        button.tap()
    content = Path(download.value.path()).read_bytes()
    assert content[1:4] == b"PNG" and struct.unpack(">II", content[16:24]) == (1080, 1080)
    assert len(content) > 40_000  # An empty picture takes less than 30,000 bytes.
