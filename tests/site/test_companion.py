"""The companion on the site: the coach loads by itself, and a link opens a position."""

from playwright.sync_api import expect

from tests.browser.table import tap, unfold
from wizardprob.game import Game, Setup
from wizardprob.state.companion.saving import to_fragment
from wizardprob.state.companion.table import CompanionTable


def test_the_star_comes_once_the_coach_has_loaded_and_a_link_opens_a_position_to_play_on(space, new_page):
    phone = new_page(phone=True, service_workers="block")
    phone.goto(space.base + "en/check.html")
    phone.locator("html[data-ready]").wait_for()
    tap(phone, "company", "3 rider")
    tap(phone, "predict", "blue 4", "red 2")
    tap(phone, "joker", "blue")
    tap(phone, "count", 1, 3, 1)
    expect(phone.locator(".wp-verdict")).to_contain_text("★")

    position = CompanionTable(
        Game(Setup(["0", "Ada"], real_dice=True, sheets=["", "red 5 x"], may_be_over=True))
    )
    phone.goto(f"{space.base}en/check.html#{to_fragment(position)}")
    expect(phone.locator(".wp-win")).to_have_count(2)
    assert "#" not in phone.url
    unfold(phone, "Share this position")
    phone.get_by_role("link", name="Play on against the computer").click()
    phone.wait_for_url("**/play.html")
    expect(phone.locator("[data-phase=predict] .wp-players")).to_contain_text("Ada")
    assert not phone.errors
