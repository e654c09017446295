"""Rooms in a browser: as a teacher, a pupil and friends use them, with the faults of a school's network."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations, wait_until_ready
from tests.browser.lessons import answer
from tests.browser.nginx import behind_nginx
from tests.browser.table import go_on, settle, tap, unfold
from tests.hosts.server.rooms import Class


def open_room(server, page, button):
    server.open(page, "en/start").get_by_role("link", name="A room for your class").click()
    page.get_by_role("button", name=button).click()


def join(page, name):
    page.get_by_label("nickname").fill(name)
    page.keyboard.press("Enter")
    settle(page)


def choose(page, name, value):
    page.locator(f"[name={name}]").select_option(value)
    settle(page)


def is_sound(page):
    return not (scrolls_sideways(page) or serious_violations(page) or page.errors)


def test_a_lesson_behind_nginx_below_a_path_outlasts_a_killed_server(tmp_path, page, phone, new_page):
    with behind_nginx(tmp_path) as server:
        open_room(server, page, "Open a room for a class")
        settle(page)
        code, link = (
            page.locator(".wp-room-code").inner_text(),
            page.locator("[data-copy]").first.get_attribute("data-copy"),
        )
        assert link == f"{server.base}room/{code.replace(' ', '')}" and "?" not in page.url
        phone.goto(server.base)
        phone.get_by_label("Room code").fill(code.lower())
        phone.keyboard.press("Enter")
        join(phone, "<i>Zoë")
        choose(page, "activity", "lesson2")
        choose(page, "held", "2")
        expect(phone.get_by_text("Wait here.")).to_be_visible()
        expect(phone.get_by_role("heading", name="Exercises")).to_be_hidden()
        tap(phone, "guess")
        tap(phone, "run", 10)
        choose(page, "held", "0")
        expect(phone.get_by_text("There have been 10 trials.")).to_be_visible()
        expect(answer(phone, 2, "3/6")).to_contain_text("Not yet")
        expect(page.locator(".wp-work")).to_contain_text("<i>Zoë0F··✗")
        assert is_sound(page) and is_sound(phone)

        server.kill()
        expect(phone.locator("#status")).to_contain_text("connection is lost")
        phone.locator("[name=answer1]").fill("typed while cut o")
        server.start()
        expect(phone.locator("#status")).to_be_empty()
        expect(answer(phone, 2, "19/27")).to_contain_text("That is right")
        expect(page.locator(".wp-work")).to_contain_text("(✓)")
        other = new_page(storage_state={"cookies": phone.context.cookies()})
        other.goto(link)
        other.get_by_role("button", name="Go on as <i>Zoë").click()
        for device in (phone, other):
            expect(device.locator("[name=answer1]")).to_have_value("typed while cut o")
        assert all(url.startswith((server.base, "ws" + server.base[4:], "data:")) for url in phone.requests)

        unfold(page, "Delete this room")
        page.get_by_role("button", name="Yes, delete the room").click()
        for device in (phone, page):
            expect(device.get_by_text("This room has been deleted")).to_be_visible()


def test_a_phone_that_slept_through_a_dead_connection_comes_back_to_the_teachers_choice(app, phone):
    room, is_dead, sockets = Class(app, "lesson2"), [False], []

    def relay(socket):
        number, server = len(sockets), socket.connect_to_server()
        sockets.append(socket)
        server.on_message(lambda message: (is_dead[0] and not number) or socket.send(message))

    phone.clock.install()
    phone.route_web_socket("**/socket?*", relay)
    phone.goto(f"{app.base}room/{room.code}")
    join(phone, "Ada")
    is_dead[0] = True
    room.teacher.act("activity", "/throws")
    phone.clock.run_for(30_000)
    expect(phone.get_by_role("heading", name="The class's throws")).to_be_visible()
    tap(phone, "throw")
    expect(phone.get_by_text("1 throw of yours")).to_be_visible()
    assert len(sockets) > 1 and is_sound(phone)


def test_the_projector_fits_a_full_class(app, new_page):
    room, page = Class(app, "lesson2"), new_page(viewport={"width": 1280, "height": 720})
    for number in range(30):
        room.pupil(f"Pupil {number}").act("guess", fields={"tries": str(50 if number % 2 else 3 * number)})
    page.goto(room.teacher.html.split('data-copy="')[-1].split('"')[0])
    page.goto(page.url.replace("teacher", "projector"))
    expect(page.locator(".wp-room-code")).to_be_in_viewport()
    tap(page, "tab", "guesses")
    tap(page, "answer")
    expect(page.locator(".wp-dot-plot circle")).to_have_count(30)
    expect(page.get_by_text("Exact answer: 42.1")).to_be_in_viewport(ratio=1)
    assert is_sound(page)


@pytest.mark.quick
def test_two_phones_play_a_round_with_a_bot_and_a_reload(app, phone, new_page):
    friend = new_page(phone=True)
    open_room(app, phone, "Open a table for friends")
    join(phone, "Ada")
    friend.goto(phone.get_by_role("button", name="Copy the link").get_attribute("data-copy"))
    friend.get_by_role("button", name="Give me a name").click()
    choose(phone, "bot", "master")
    assert is_sound(phone)
    tap(phone, "start")
    go_on(phone)
    expect(friend.locator("[data-do=predict]").first).to_be_visible()
    friend.reload()
    go_on(friend)
    go_on(phone)
    go_on(phone)
    tap(friend, "stay")
    expect(phone.locator("[data-do=rethrow]")).to_be_visible()
    assert friend.locator(".wp-tray").inner_text() == phone.locator(".wp-tray").inner_text()
    assert is_sound(phone) and is_sound(friend)


def test_after_a_correction_the_other_device_decides_again_and_the_later_throw_follows(app, phone, page):
    open_room(app, phone, "Open a table for friends")
    join(phone, "Ada")
    page.goto(phone.get_by_role("button", name="Copy the link").get_attribute("data-copy"))
    join(page, "Ben")
    tap(phone, "dice", "real")
    tap(phone, "start")
    tap(phone, "predict", "red 3")
    tap(page, "predict", "blue 2")
    tap(phone, "joker", "red")
    tap(phone, "enter", "red", "wizard", "blue", "blue", "green", "yellow", "fool")
    tap(page, "score")
    tap(phone, "rethrow")
    tap(phone, "enter", "red", "green", "green", "green", "green")
    tap(phone, "correct")
    assert is_sound(phone)
    tap(phone, "correct_joker", "blue")
    expect(page.get_by_text("Corrected: decide again.")).to_be_visible()
    expect(page.locator(".wp-result")).to_have_count(0)
    assert is_sound(page)
    tap(page, "stay")
    for device in (phone, page):
        expect(device.locator(".wp-status")).to_contain_text("Throw 2 of 3")
        expect(device.locator(".wp-tray [data-face=green]")).to_have_count(4)


def test_work_is_shared_or_copied_and_the_teachers_page_reads_both(app, phone, page, tmp_path):
    phone.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (what) => { window.shared = what; }"
    )
    answer(app.open(phone, "en/lesson2"), 2, "19/27")
    phone.get_by_label("Your name").fill("Ada")
    tap(phone, "hand_in")
    phone.get_by_role("button", name="Send the file").click()
    name, text = phone.evaluate("async () => [shared.files[0].name, await shared.files[0].text()]")
    (tmp_path / name).write_text(text, "utf-8")
    phone.get_by_label("Your name").fill("Ben")
    phone.get_by_label("Your name").blur()
    settle(phone)
    code = phone.get_by_role("button", name="Copy the code").get_attribute("data-copy")
    tap(app.open(page, "en/teacher"), "tab", "hand-ins")
    page.locator("[data-upload=hand_ins]").set_input_files(tmp_path / name)
    expect(page.locator(".wp-work")).to_contain_text("Ada3E··✓")
    page.locator("[name=codes]").fill(f"Here is mine: {code} Bye!")
    page.get_by_role("button", name="Read the codes").click()
    settle(page)
    page.reload()
    expect(page.locator(".wp-work")).to_contain_text("Ben3E··✓")
    assert is_sound(phone) and is_sound(page)


def test_a_tab_that_was_left_open_follows_the_next_pupil_of_its_tablet(app, phone, new_page):
    room, second = Class(app), new_page(beside=phone)
    for tab, name in ((phone, "Ada"), (second, "Ben")):
        tab.goto(f"{app.base}room/{room.code}")
        join(tab, name)
    room.teacher.act("activity", "/throws")
    expect(phone.locator(".wp-name-bar")).to_contain_text("Ben")
    wait_until_ready(phone)
    tap(phone, "throw")
    expect(second.get_by_text("1 throw of yours")).to_be_visible()
