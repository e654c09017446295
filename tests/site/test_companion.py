"""The companion on the site: a look-up needs no numpy, and a link opens a position."""

from playwright.sync_api import expect

from tests.browser.table import tap, unfold
from wizardprob.game import Game, Setup
from wizardprob.state.companion.saving import to_fragment
from wizardprob.state.companion.table import CompanionTable


def test_a_look_up_loads_no_numpy_and_a_link_opens_a_position_to_play_on(space, new_page):
    phone = new_page(phone=True, service_workers="block")
    phone.goto(space.base + "en/check.html")
    phone.locator("html[data-ready]").wait_for()
    tap(phone, "predict", "red 4")
    tap(phone, "joker", "red")
    tap(phone, "enter", "red", "red", "wizard", "blue", "blue", "green", "yellow")
    expect(phone.locator(".wp-primary[data-do=rethrow]")).to_be_visible()
    assert [url for url in phone.requests if "numpy" in url] == []

    position = CompanionTable(
        Game(Setup(["0", "Ada"], real_dice=True, sheets=["", "red 5 x"], may_be_over=True))
    )
    phone.goto(f"{space.base}en/check.html#{to_fragment(position)}")
    expect(phone.locator(".wp-win")).to_have_count(2)
    assert any("numpy" in url for url in phone.requests) and "#" not in phone.url
    unfold(phone, "Share this position")
    phone.get_by_role("link", name="Play on against the computer").click()
    phone.wait_for_url("**/play.html")
    expect(phone.locator("[data-phase=predict] .wp-players")).to_contain_text("Ada")
    assert not phone.errors
