"""A simulation's trials fall onto their piles. The clock is the test's."""

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.lessons import opened, tap

SEEN = """panel => {
  const copy = (selector) => [...panel.querySelectorAll(`.wp-stand-in ${selector}`)];
  return {
    counter: Number(copy(".wp-label b")[0].textContent.replace(",", "")),
    tiles: copy(".wp-piles path").map((pile) => pile.getAttribute("d").split("M").length - 1),
    points: copy("polyline")[0].points.length,
  };
}"""


def one_die(app, page):
    opened(app, page, "en/lesson1")
    return page.locator(".wp", has=page.locator("[data-do=run]")).first


def run(panel, times):
    total = panel.locator(".wp-hand:not(.wp-stand-in) .wp-label b")
    before = total.text_content()
    panel.get_by_role("button", name=f"{times} ×", exact=True).click()
    expect(total).not_to_have_text(before)


def test_trials_land_ever_faster_and_a_further_tap_loses_none(app, new_page):
    phone = new_page(phone=True, reduced_motion="no-preference")
    phone.clock.install()
    panel = one_die(app, phone)
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 5)
    run(panel, 100)
    expect(panel.locator(".wp-stand-in .wp-thrown .wp-face")).to_have_count(1)
    landed = []
    for _second in range(3):
        phone.clock.run_for(1000)
        seen = panel.evaluate(SEEN)
        assert sum(seen["tiles"]) == seen["counter"] == seen["points"]
        landed.append(seen["counter"])
        expect(panel.locator(".wp-figures")).to_have_css("opacity", "0")
    assert 0 < landed[0] < landed[1] < 5 < landed[2] < 100

    run(panel, 10)
    assert panel.evaluate(SEEN)["counter"] == landed[2]
    phone.clock.run_for(800)
    assert sum(panel.evaluate(SEEN)["tiles"]) == 100
    phone.clock.run_for(3000)
    expect(panel.locator(".wp-stand-in")).to_have_count(0)
    expect(panel.locator(".wp-figures")).to_have_css("opacity", "1")
    expect(panel.get_by_text("There have been 110 trials.")).to_be_visible()

    run(panel, "1,000")
    panel.locator(".wp-stand-in.wp-plot").first.click()
    expect(panel.locator(".wp-stand-in, .wp-flight > *")).to_have_count(0)
    phone.clock.resume()
    assert not scrolls_sideways(phone) and serious_violations(phone, ".wp-results") == []
    assert phone.errors == [] and not [url for url in phone.requests if "plotly" in url]


def test_reduced_motion_gives_the_finished_picture(app, new_page):
    page = new_page(reduced_motion="reduce")
    panel = one_die(app, page)
    tap(page, panel.get_by_role("button", name="1,000 ×", exact=True))
    expect(panel.get_by_text("There have been 1,000 trials.")).to_be_visible()
    assert panel.locator(".wp-stand-in, [data-falling]").count() == 0


def test_a_tap_at_the_screens_edge_brings_the_piles_into_sight(app, new_page):
    page = new_page(viewport={"width": 1024, "height": 768})
    panel = one_die(app, page)
    panel.locator(".wp-runs").evaluate("buttons => buttons.scrollIntoView({ block: 'end' })")
    run(panel, 100)
    for part in (".wp-runs", ".wp-plot"):
        expect(panel.locator(part).first).to_be_in_viewport(ratio=0.99)
