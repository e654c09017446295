"""An idea in a browser: one exercise in two panels, a reload, and practice afterwards."""

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.lessons import opened, tap
from wizardprob.classroom.course import find_lesson


def test_an_exercise_is_one_piece_of_work_and_its_mistake_comes_back_in_practice(app, phone):
    opened(app, phone, "en/lesson1")
    place = next(n for n, idea in enumerate(find_lesson(1).ideas().values()) if "one_die" in idea.practice)
    idea = phone.locator(".wp", has=phone.locator(".wp-idea-tabs")).nth(place)
    tap(phone, idea.get_by_role("button", name="Show step 1"))
    expect(idea.locator(".wp-worked-lines > li")).to_have_count(1)
    tap(phone, idea.get_by_role("button", name="Practise"))
    tap(phone, idea.get_by_role("button", name="Exercise 1", exact=True))
    in_text, in_idea = phone.locator("[name=answer0]").first, idea.locator("[name=answer0]")
    in_idea.fill("1/")
    expect(in_text).to_have_value("1/")
    in_text.fill("1/6")
    expect(in_idea).to_have_value("1/6")
    phone.reload()
    expect(in_idea).to_have_value("1/6")
    in_idea.press("Enter")
    expect(phone.get_by_text("How many faces fit here?")).to_have_count(2)
    expect(phone.locator("[data-ability=not_yet]")).to_have_count(1)
    assert not scrolls_sideways(phone) and serious_violations(phone, ".wp") == []

    app.open(phone, "en/practice")
    phone.get_by_role("combobox", name="Lesson 1").select_option(index=1)
    expect(phone.get_by_role("checkbox", name="Lesson 1:")).to_be_checked()
    tap(phone, phone.get_by_role("button", name="Start practising"))
    expect(phone.get_by_text("exercise 1 was not right at the first attempt")).to_be_visible()
    assert not phone.errors
