"""An assignment on the site: the link holds it, and the browser alone marks and keeps the work."""

from playwright.sync_api import expect

from tests.browser.lessons import answer
from tests.views.assignments import HOMEWORK, right_answer
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.links import link


def test_a_link_opens_it_and_the_work_outlasts_a_reload(space, new_page):
    phone = new_page(phone=True, service_workers="block")
    phone.goto(link(space.base, HOMEWORK, site=True))
    phone.locator("html[data-ready]").wait_for()
    expect(answer(phone, 0, right_answer(assigned_lesson(HOMEWORK), "1"))).to_contain_text("That is right.")
    phone.reload()
    phone.locator("html[data-ready]").wait_for()
    expect(phone.get_by_text("Exercises solved: 1 of 3")).to_be_visible()
    assert not phone.errors
