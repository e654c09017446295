"""An assignment from the teacher's link to the grade, on a tablet that pupils share."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.lessons import answer
from tests.browser.table import settle, tap, unfold
from tests.views.assignments import HOMEWORK, WORDS, right_answer
from wizardprob.classroom.assignments.saving import assignment_file
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.links import link

RIGHT = right_answer(assigned_lesson(HOMEWORK), "1")


@pytest.mark.parametrize("kind", ["app", "folder"])
def test_the_link_opens_it_and_the_next_pupil_sees_nothing_of_the_last(kind, request, phone, new_page):
    url = link(request.getfixturevalue(kind).url("en/teacher"), HOMEWORK)
    phone.goto(url)
    expect(answer(phone, 0, RIGHT)).to_contain_text("That is right.")
    phone.locator("[name=answer2]").fill("Half a thought")
    phone.reload()
    expect(phone.locator("[name=answer2]")).to_have_value("Half a thought")
    assert not (scrolls_sideways(phone) or serious_violations(phone, ".wp"))

    second = new_page(beside=phone)
    second.goto(url)
    second.get_by_role("button", name="I am someone else").click()
    expect(second.get_by_text("Exercises solved: 0 of 3")).to_be_visible()
    expect(second.locator("[name=answer2]")).to_have_value("")


def test_a_hand_in_is_marked_and_the_marks_are_there_after_a_reload(app, phone, page):
    phone.goto(link(app.url("en/teacher"), HOMEWORK))
    answer(phone, 0, RIGHT)
    phone.locator("[name=answer2]").fill(WORDS)
    phone.locator("[name=name]").fill("Ada")
    tap(phone, "hand_in")
    code = phone.get_by_role("button", name="Copy the code").get_attribute("data-copy")

    app.open(page, "en/teacher")
    tap(page, "tab", "hand-ins")
    page.locator("[name=codes]").fill(code)
    page.get_by_role("button", name="Read the codes").click()
    name, content = assignment_file(HOMEWORK)
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.locator("[data-upload=own_assignment_file]").set_input_files(file)
    expect(page.locator(".wp-work .wp-total")).to_have_text(["5 + ?", "?"])
    unfold(page, "Exercise 3 (1)")
    page.locator(".wp-texts").get_by_role("button", name="3.5").click()
    tap(page, "open_sheet")
    expect(page.locator(".wp-marked-sheet li").first).to_be_in_viewport()
    for word in ("Well ", "argued"):  # The field is never left.
        page.get_by_label("Your remark").focus()
        page.keyboard.type(word)
        page.wait_for_function("document.activeElement.defaultValue === document.activeElement.value")
    settle(page)
    page.reload()
    expect(page.locator(".wp-work .wp-total")).to_have_text(["8.5", "B"])
    expect(page.get_by_label("Your remark")).to_have_value("Well argued")
    assert not (serious_violations(page) or page.errors)


def test_an_exercise_is_typed_key_by_key_through_a_slip_and_a_reload(app, new_page):
    page = new_page(viewport={"width": 820, "height": 1100})
    app.open(page, "de/teacher")
    tap(page, "lesson_sheet")
    tap(page, "reword_item")
    expect(page.get_by_role("button", name="Aufgabe übernehmen")).to_be_in_viewport()
    tap(page, "drop_exercise")
    tap(page, "write_exercise")
    page.locator("[name=own-question]").focus()
    for text in ("{g} von 20 Losen gewinnen.", "g", "3 bis 6"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.locator("[name=own-working]").press_sequentially("P = g/(20")
    expect(page.locator(".wp-own-field .wp-bad")).to_contain_text("Klammer")
    page.keyboard.type(")")
    page.reload()
    expect(page.get_by_text("4 Varianten, alle geprüft.")).to_be_visible()
    assert not (scrolls_sideways(page) or serious_violations(page, ".wp"))
    tap(page, "take_exercise")
    expect(page.locator(".wp-item[data-chosen]")).to_contain_text("von 20 Losen gewinnen.")
