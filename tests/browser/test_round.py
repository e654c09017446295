"""The single round."""

import pytest
from playwright.sync_api import expect

import wizardprob as wp
from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.table import control, expect_bars, phase, settle, tap
from wizardprob.support.figures import decimal, percent

ROUND = "from wizardprob.ui import play_round\nplay_round('en', seed=3)"


def faces(page):
    return [die.get_attribute("data-face") for die in page.locator(".wp-tray .wp-die").all()]


def expect_figures(page, odds):
    expect(page.locator(".wp-value")).to_have_text([percent(odds.hit), decimal(odds.points, signed=True)])
    expect_bars(page, odds.count)


def test_a_round_shows_the_exact_odds_at_every_step(server, page):
    server.run(page, ROUND)
    tap(page, "choose", "red 3")
    expect(page.locator(".wp-value")).to_have_text(["80.0 %", "+2.38"])
    expect_bars(page, wp.odds("red 3").count)
    page.locator(".wp-value").first.click()
    expect(page.get_by_text(str(wp.odds("red 3").hit))).to_be_visible()
    tap(page, "throw")
    chart = page.locator(".js-plotly-plot").element_handle()
    dice = faces(page)
    expect_figures(page, wp.odds("red 3", joker="red", dice=dice).keeping(""))
    tap(page, "die", 0, 4)
    expect_figures(page, wp.odds("red 3", joker="red", dice=dice).keeping([dice[0], dice[4]]))
    tap(page, "rethrow")
    later = faces(page)
    assert (later[0], later[4]) == (dice[0], dice[4])
    expect_figures(page, wp.odds("red 3", joker="red", dice=later, throws_left=1).keeping([dice[0], dice[4]]))
    assert chart.evaluate("chart => chart.isConnected")
    tap(page, "score")
    count = later.count("red") + later.count("wizard")
    expect(page.locator(".wp-result b")).to_have_text("+3" if count == 3 else f"-{abs(count - 3)}")
    assert not page.errors


def test_a_double_tap_spends_one_throw_and_quick_taps_on_dice_all_count(folder, phone):
    folder.run(phone, ROUND)
    tap(phone, "throw")
    expect(control(phone, "rethrow")).to_be_enabled()
    # One more tap comes before the answer, and one after it unless that took longer than a double tap.
    phone.evaluate(
        """async () => {
          const start = performance.now(), press = () => document.querySelector("[data-do=rethrow]").click();
          press();
          press();
          while (document.querySelector(".wp[data-busy]")) await new Promise(setTimeout);
          if (performance.now() - start < 400) press();
        }"""
    )
    settle(phone)
    expect(phone.locator(".wp-status")).to_contain_text("Throw 2 of 3")
    phone.locator("[data-do=die]").evaluate_all("dice => dice.slice(0, 5).forEach((die) => die.click())")
    expect(phone.locator("[data-do=die][aria-pressed=true]")).to_have_count(5)


def test_the_guide_opens_in_sight(app, phone):
    app.open(phone, "de/round")
    tap(phone, "guide", "")
    tap(phone, "guide", "on")
    expect(phone.locator(".wp-guide")).to_be_in_viewport(ratio=0.99)


def test_a_round_can_be_played_by_keyboard_alone(server, page):
    server.run(page, ROUND)
    control(page, "throw").focus()
    page.keyboard.press("Enter")
    expect(control(page, "rethrow")).to_be_focused()
    while not control(page, "die", 6).evaluate("die => die === document.activeElement"):
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(control(page, "die", 6)).to_have_attribute("aria-pressed", "true")
    expect(control(page, "die", 6)).to_be_focused()
    while not control(page, "rethrow").evaluate("button => button === document.activeElement"):
        page.keyboard.press("Tab")
    while phase(page) != "over":
        expect(page.locator(":focus")).to_be_enabled()
        page.keyboard.press("Enter")
        settle(page)
    expect(control(page, "again")).to_be_focused()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_round_and_the_quick_check_are_accessible_on_a_phone(app, phone, theme):
    def check():
        assert serious_violations(phone, ".wp") == []
        assert not scrolls_sideways(phone)

    phone.goto(app.url("de/round") + f"&theme={theme}")
    phone.locator(".js-plotly-plot").wait_for()
    check()
    tap(phone, "throw")
    tap(phone, "die", 1)
    tap(phone, "hint")
    check()


@pytest.mark.quick
def test_a_reload_brings_the_round_back(app, page):
    app.open(page, "en/round")
    tap(page, "throw")
    tap(page, "die", 2)
    dice = faces(page)
    page.reload()
    expect(control(page, "die", 2)).to_have_attribute("aria-pressed", "true")
    assert faces(page) == dice
