"""Pictures move once they are in sight, can be played again, and are finished under reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.lessons import opened, tap

STATES = "picture => [...new Set(picture.getAnimations({subtree: true}).map(each => each.playState))]"
RUNS = "picture => picture.getAnimations({subtree: true}).some(each => each.playState === 'running')"
PLACES = "picture => [...picture.querySelectorAll('[data-via] > *')].map(c => c.getBoundingClientRect().x)"
HOLD_AT = """(picture, share) => picture.getAnimations({subtree: true}).forEach(each => {
  const {delay, duration} = each.effect.getTiming();
  each.pause();
  each.currentTime = delay + share * duration;
})"""


def wait_until_it_runs(page, picture):
    page.wait_for_function(RUNS, arg=picture.element_handle())


@pytest.mark.parametrize("host", ["app", "lab"])
def test_counters_wait_for_their_viewer_and_end_in_the_finished_picture(request, new_page, host):
    page = new_page(reduced_motion="no-preference", viewport={"width": 1000, "height": 500})
    opened(request.getfixturevalue(host), page, "en/lesson3")
    picture = page.locator(".wp-moves").first
    page.wait_for_function("document.querySelector('.wp-moves')?.closest('[data-can-move]')")
    assert picture.evaluate(STATES) == ["paused"]
    picture.scroll_into_view_if_needed()
    wait_until_it_runs(page, picture)

    picture.locator("svg").click()
    assert picture.evaluate(STATES) == []
    finished = picture.evaluate(PLACES)
    picture.get_by_role("button", name="Show it again").click()
    picture.evaluate(HOLD_AT, 0.9999)
    assert len(finished) == 216 and picture.evaluate(PLACES) == pytest.approx(finished, abs=0.5)
    picture.evaluate(HOLD_AT, 0)
    assert max(picture.evaluate(PLACES)) < min(finished)
    page.emulate_media(reduced_motion="reduce")
    assert picture.evaluate(PLACES) == pytest.approx(finished, abs=0.5)


def test_a_picture_outlasts_its_panels_redrawing_and_a_new_one_plays(app, new_page):
    page = new_page(reduced_motion="no-preference")
    app.open(page, "en/solutions/lesson8")
    panel = page.locator(".wp", has=page.get_by_role("button", name="Draw new samples"))
    picture = panel.locator(".wp-moves")
    picture.scroll_into_view_if_needed()
    wait_until_it_runs(page, picture)
    picture.locator("svg").click()
    key = picture.get_attribute("data-key")
    tap(page, panel.get_by_role("button", name="95 %"))
    assert picture.evaluate(STATES) == []
    tap(page, panel.get_by_role("button", name="Draw new samples"))
    expect(picture).not_to_have_attribute("data-key", key)
    wait_until_it_runs(page, picture)


def test_reduced_motion_gives_the_finished_picture(app, new_page):
    page = opened(app, new_page(reduced_motion="reduce"), "en/lesson3")
    picture = page.locator(".wp[data-can-move] .wp-moves").first
    picture.scroll_into_view_if_needed()
    assert picture.evaluate(STATES) == []
    expect(picture.locator("[data-via] > circle:visible")).to_have_count(216)
    expect(picture.get_by_role("button", name="Show it again")).to_have_count(0)
