"""Getting better on the site: from a game's review to its puzzles, and the day by the device's zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.table import tap
from tests.views.puzzles.test_puzzles import BOT, played
from wizardprob.game.saving import to_code

ZONE = "Pacific/Kiritimati"


def test_a_review_leads_to_puzzles(space, new_page):
    phone = new_page(phone=True, service_workers="block", timezone_id=ZONE)
    phone.goto(f"{space.base}en/play.html#game={to_code(played('Ada', BOT, rounds=20))}")
    phone.locator("html[data-ready]").wait_for()
    tap(phone, "reviewed")
    phone.get_by_role("link", name="Practise your mistakes as puzzles").click()
    phone.wait_for_url("**/puzzles.html")
    phone.locator("html[data-ready]").wait_for()
    tap(phone, "look")
    expect(phone.locator(".wp-table")).to_contain_text("All decisions")
    tap(phone, "practise")
    tap(phone, "solution")
    expect(phone.locator(".wp-advised").first).to_be_visible()
    tap(phone, "overview")
    days = [datetime.now(ZoneInfo(ZONE)).date()]
    tap(phone, "daily")
    days.append(datetime.now(ZoneInfo(ZONE)).date())
    kept = phone.evaluate("Object.values(localStorage).join()")
    assert any(f'"day":"{day}"' in kept for day in days) and not phone.errors
