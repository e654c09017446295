import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.lessons import answer, guess_and_reveal, opened, tap
from wizardprob.classroom import course
from wizardprob.classroom.marking import Exercise


def test_a_pupil_guesses_tries_and_only_then_sees_the_answer(server, new_page):
    page = opened(server, new_page(viewport={"width": 1280, "height": 6000}), "de/lesson2")
    expect(page.get_by_role("button", name="Meine Antworten herunterladen")).to_be_visible()
    assert "42,1" not in page.content() and "91/216" not in page.content()
    expect(page.locator("[data-do=run]")).to_have_count(0)

    page.locator("[name=tries]").fill("47")
    tap(page, page.get_by_role("button", name="Das ist meine Vermutung").first)
    tap(page, page.get_by_role("button", name="100 ×", exact=True))
    expect(page.get_by_text("Nach 100 Versuchen liegt die Linie bei")).to_be_visible()
    expect(page.locator(".wp-law")).to_have_count(0)
    assert "91/216" not in page.content()

    tap(page, page.get_by_role("button", name="Exakte Antwort zeigen"))
    expect(page.get_by_text("42,1 % (91/216)")).to_be_visible()
    expect(page.locator(".wp-law:visible")).to_have_count(1)
    expect(page.get_by_text("Deine Vermutung: 47 %. Gut geschätzt.")).to_be_visible()
    expect(page.locator("svg text", has_text="125/216")).to_be_visible()
    tap(page, page.get_by_role("button", name="Rechenweg zeigen"))
    fraction = page.locator(".wp-working mfrac").last
    top, bottom = (part.bounding_box() for part in fraction.locator("mn").all())
    assert fraction.text_content() == "91216" and top["y"] < bottom["y"]

    expect(answer(page, 2, "1-(5/6)^3")).to_contain_text("Du hast die Wizards vergessen")
    expect(answer(page, 2, "9^9^9")).to_contain_text("zu viele Stellen")
    expect(answer(page, 2, "70,4 %")).to_contain_text("Das ist richtig")
    page.locator("[name=name]").fill("<b>Zoë</b>")
    with page.expect_download() as download:
        page.get_by_role("button", name="Meine Antworten herunterladen").click()
    text = download.value.path().read_text("utf-8-sig")
    assert "<b>Zoë</b>" in text and "Deine Vermutung: 47 %" in text and "70,4 % (richtig)" in text
    assert "Zoë" not in page.evaluate("JSON.stringify(localStorage)")
    assert [url for url in page.requests if "//" in url and "//127.0.0.1" not in url] == []
    assert not page.errors


@pytest.mark.quick
def test_a_slider_still_shows_its_number_after_a_choice(app, page):
    opened(app, page, "de/lesson3").locator("[name=three]").fill("12")
    tap(page, page.get_by_role("button", name="sie verdoppelt sich"))
    expect(page.locator(".wp-choice [aria-pressed=true]")).to_have_count(1)
    expect(page.locator(".wp-slider output")).to_have_text("12")


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_every_lesson_can_be_worked_through_on_a_phone(app, phone, lesson):
    opened(app, phone, f"{'de' if lesson % 2 else 'en'}/lesson{lesson}")
    expect(phone.locator("[name=name]")).to_be_visible()
    while phone.locator("[data-do=guess]").count():
        guess_and_reveal(phone)
    for button in phone.locator("[data-do=run][data-value='10'], [data-do=working]").all():
        tap(phone, button)
    numbers = [item for item in enumerate(course.exercises(lesson)) if isinstance(item[1], Exercise)]
    for index, exercise in numbers[:2]:
        phone.locator(".wp details").evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
        expect(answer(phone, index, exercise.working).locator(".wp-good")).to_be_visible()
    expect(phone.locator(".wp-locked, .wp-bad, .wp-chart:empty")).to_have_count(0)
    assert "$" not in phone.locator("main").inner_text()
    assert not scrolls_sideways(phone)
    assert serious_violations(phone, ".wp") == []
    assert not phone.errors


def test_a_policy_is_built_by_form_and_in_code(lab, new_page):
    page = opened(lab, new_page(viewport={"width": 1280, "height": 8000}), "en/lesson5")
    guess_and_reveal(page)
    form, code = (page.locator("[data-key=mine] .wp-value").nth(index) for index in (0, 1))
    expect(form).to_have_text("77.5 %")
    page.get_by_label("matches on the table: 2, others to rethrow").select_option("3")
    expect(page.get_by_text("That beats keeping the matches.")).to_be_visible()

    editor = page.locator(".jp-CodeCell .cm-content", has_text="def my_policy")
    editor.fill("lesson.compare(lambda dice, throws_left: dice)")
    page.keyboard.press("Shift+Enter")
    expect(code).to_have_text("25.6 %")
