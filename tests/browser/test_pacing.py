"""A lesson a step at a time, as pupils and a teacher use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations, wait_until_ready
from tests.browser.lessons import answer, go_to_step, opened, tap
from tests.browser.test_rooms import join
from tests.browser.test_shared_tablet import let_time_pass, question, stored
from tests.hosts.server.rooms import Class


@pytest.fixture
def page(new_page):
    return new_page(paced=True, viewport={"width": 1024, "height": 768})


@pytest.fixture
def phone(new_page):
    return new_page(paced=True, phone=True)


def expect_step(page, number):
    expect(page.locator(".step[data-shown]")).to_have_id(f"step-{number}")
    expect(page.locator(".step:not(.end):visible")).to_have_count(1)
    expect(page.locator("[aria-current=step] b")).to_have_text(str(number))


def next_link(page):
    return page.locator("a[rel=next]:visible")


def done(page):
    return page.locator(".period [data-done] b")


def guess(page):
    tap(page, page.locator("[data-do=guess]:visible"))
    expect(page.locator(".wp-mine:visible")).to_be_visible()


@pytest.mark.quick
def test_steps_are_in_the_address_and_cost_the_server_nothing(app, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    opened(app, page, "en/lesson2")
    expect_step(page, 1)
    sent.clear()
    next_link(page).click()
    next_link(page).press("Enter")
    expect_step(page, 3)
    expect(page.get_by_role("heading", name="A tree for two tries", exact=True)).to_be_focused()
    page.go_back()
    expect_step(page, 2)
    expect(page.get_by_role("heading", name="The opening question (part 2)")).to_be_focused()
    assert page.url.endswith("#step-2") and set(sent) <= {"[]"}
    page.reload()
    wait_until_ready(page)
    expect_step(page, 2)
    page.get_by_role("link", name="Deutsch").click()
    expect(page.get_by_role("heading", name="Die Einstiegsfrage (Teil 2)")).to_be_visible()
    assert not page.errors


def test_a_shut_panel_leads_to_what_it_waits_for_and_the_path_shows_what_is_done(app, phone):
    opened(app, phone, "en/lesson2")
    go_to_step(phone, "How many tries").get_by_role("button", name="Go to the guess").click()
    expect_step(phone, 1)
    expect(done(phone)).to_have_count(0)
    guess(phone)
    next_link(phone).click()
    tap(phone, phone.locator("[data-do=run][data-value='100']:visible"))
    go_to_step(phone, "The exact answer to question 1")
    tap(phone, phone.get_by_role("button", name="Show the exact answer"))
    expect(done(phone)).to_have_text(["1", "2", "5"])
    phone.reload()
    wait_until_ready(phone)
    expect(done(phone)).to_have_text(["1", "2", "5"])
    for _path in ("folded", "unfolded"):
        assert not scrolls_sideways(phone) and serious_violations(phone) == []
        phone.get_by_role("button", name="All steps").click()


def test_the_45_minute_path_skips_what_is_optional_and_ends_at_handing_in(app, phone):
    opened(app, phone, "en/lesson1")
    go_to_step(phone, "Your class").get_by_role("link", name="Skip").click()
    expect(phone.get_by_role("heading", name="Now all seven")).to_be_focused()
    opened(app, phone, "en/lesson2")
    go_to_step(phone, "Exercises").get_by_role("link", name="Name and hand-in").click()
    expect(phone.get_by_role("heading", name="Name and hand-in")).to_be_focused()
    expect(phone.locator("[name=nickname]")).to_be_in_viewport()
    expect(phone.get_by_role("button", name="Download my answers")).to_be_visible()


def test_the_text_is_whole_by_a_switch_on_paper_without_scripts_and_for_the_teacher(app, page, new_page):
    def expect_all(page):
        for heading in ("A tree for two tries", "Cards do have a memory"):
            expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(next_link(page)).to_have_count(0)

    go_to_step(opened(app, page, "en/lesson2"), "Is red ever due")
    page.emulate_media(media="print")
    expect_all(page)
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Whole text").click()
    page.reload()
    expect_all(page)
    page.get_by_role("button", name="Step by step").click()
    expect_step(page, 6)
    expect_all(app.open(page, "en/solutions/lesson2"))
    plain = new_page(paced=True, java_script_enabled=False)
    plain.goto(app.url("en/lesson2"))
    expect_all(plain)


def test_a_link_opens_the_step_of_a_heading_or_an_exercise(app, page):
    for anchor, number in [("step-6", 6), ("Is-red-ever-due?", 6), ("one_path", 9), ("step-0", 1), ("%", 1)]:
        page.goto(f"{app.url('en/lesson2')}#{anchor}")
        expect_step(page, number)
    page.goto(f"{app.url('en/lesson2')}#step-999")
    expect(page.get_by_role("heading", name="Name and hand-in")).to_be_visible()
    assert not page.errors


def test_a_new_pupil_begins_at_the_first_step_unless_a_link_names_another(app, page):
    def work_as(name):
        page.locator(".path").get_by_role("link", name="Name and hand-in").click()
        page.locator("[name=nickname]").fill(name)
        stored(page, name)

    def come_after_a_pause():
        let_time_pass(page, 16)
        page.reload()
        return question(page)

    opened(app, page, "en/lesson2")
    next_link(page).click()
    page.go_back()
    guess(page)
    work_as("Mia")
    tap(page, page.get_by_role("button", name="Next pupil").last)
    expect_step(page, 1)
    expect(done(page)).to_have_count(0)

    work_as("Ben")
    go_to_step(page, "Is red ever due")
    tap(page, come_after_a_pause().locator("[data-do=resume]", has_text="Ben"))
    expect(question(page)).to_have_count(0)
    expect_step(page, 6)
    tap(page, come_after_a_pause().get_by_role("button", name="I am someone else"))
    expect_step(page, 1)

    let_time_pass(page, 16)
    page.goto(f"{app.url('en/lesson2')}#step-9")
    tap(page, question(page).get_by_role("button", name="I am someone else"))
    expect(answer(page, 0, "5/77")).to_contain_text("Not yet")
    expect_step(page, 9)


def test_a_chart_of_a_hidden_step_is_drawn_when_that_is_shown(app, page):
    page.goto(f"{app.url('en/solutions/lesson3')}#step-1")
    wait_until_ready(page)
    next_link(page).click()
    expect_step(page, 2)
    assert not [url for url in page.requests if "plotly" in url]
    chart = go_to_step(page, "Exactly, at least").locator(".wp-chart svg, svg.wp-drawing").first
    expect(chart).to_be_visible()
    assert chart.bounding_box()["width"] > 300


def test_a_held_class_waits_sees_why_and_keeps_its_place(app, phone):
    room, waiting = Class(app, "lesson2"), phone.get_by_text("Wait here.")
    phone.goto(f"{app.base}room/{room.code}")
    join(phone, "Ada")
    go_to_step(phone, "Is red ever due")
    room.teacher.act("hold", "2")
    expect_step(phone, 2)
    expect(waiting).to_be_visible()
    expect(next_link(phone)).to_be_disabled()
    next_link(phone).click(force=True)
    phone.reload()
    expect_step(phone, 2)
    assert not scrolls_sideways(phone) and serious_violations(phone) == []
    room.teacher.act("hold", "0")
    expect_step(phone, 6)

    room.teacher.act("hold", "1")
    expect_step(phone, 1)
    guess(phone)
    room.teacher.act("hold", "2")
    expect(next_link(phone)).to_be_enabled()
    expect(waiting).to_be_hidden()
    expect_step(phone, 1)
    next_link(phone).click()
    phone.get_by_role("button", name="Whole text").click()
    expect(waiting).to_be_visible()
    expect(phone.get_by_role("heading", name="A tree for two tries")).to_be_hidden()
    phone.get_by_role("button", name="Step by step").click()

    for lesson, number in [(3, 1), (2, 2)]:
        room.teacher.act("activity", f"lesson{lesson}")
        expect(phone).to_have_title(re.compile(f"Lesson {lesson}"))
        expect_step(phone, number)
    assert not phone.errors
