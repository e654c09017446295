"""What people see in a room when they are removed, share a name or fill a table."""

from playwright.sync_api import expect

from tests.browser.lessons import answer
from tests.browser.table import settle, tap, unfold
from tests.browser.test_rooms import choose, is_sound, join, open_room
from tests.hosts.server.rooms import Class


def test_a_bot_that_is_removed_stays_away_from_this_table_and_the_next(app, phone):
    seats = phone.locator(".wp-seats li")
    open_room(app, phone, "Open a table for friends")
    join(phone, "Ada")
    for count, bot in enumerate(("random", "greedy", "greedy", "expert"), 2):
        choose(phone, "bot", bot)
        expect(seats).to_have_count(count)
    tap(phone, "remove_bot", 0)
    expect(phone.locator("[name=bot]")).to_have_value("")
    phone.reload()
    settle(phone)
    tap(phone, "dice", "real")
    expect(seats).to_have_count(4)
    open_room(app, phone, "Open a table for friends")
    join(phone, "Ada")
    tap(phone, "dice", "real")
    expect(seats).to_have_count(1)


def test_a_namesake_is_asked_and_a_removed_pupil_is_told(app, page, phone):
    room = Class(app, "lesson2")
    page.goto(room.teacher.html.split('data-copy="')[-1].split('"')[0])
    phone.goto(f"{app.base}room/{room.code}")
    join(phone, "Mia")
    answer(phone, 2, "3/6")
    phone.get_by_role("link", name="Not you?").click()
    phone.get_by_label("nickname").fill("Mia")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Mia is in this room already. Is that you?")).to_be_visible()
    assert is_sound(phone)
    join(phone, "Mia K")
    expect(phone.locator("[name=answer2]")).to_have_value("")

    choose(page, "activity", "lesson3")
    choose(page, "shown", "lesson2")
    expect(page.locator(".wp-work")).to_contain_text("Mia0F··✗")
    choose(page, "activity", "lesson4")
    expect(page.locator("[name=shown]")).to_have_value("lesson4")
    assert is_sound(page)

    for fold in ("Pupils (2)", "Mia K"):
        unfold(page, fold)
    page.locator("summary:visible", has_text="Remove").click()
    page.get_by_role("button", name="Remove, and delete the work").click()
    expect(phone.get_by_text("Your teacher has removed you from this room")).to_be_visible()
