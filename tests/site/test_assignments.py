"""A teacher on the site, with no terminal: an exam to edit, and homework that a pupil opens by its link."""

import zipfile

from playwright.sync_api import expect

from tests.browser.test_teacher import downloaded, press


def test_a_teacher_makes_an_exam_and_links_her_homework(space, new_page, tmp_path):
    page = new_page(service_workers="block")
    page.goto(f"{space.base}de/teacher.html")
    press(page, "Aufgabenblätter")  # Python is still starting.
    page.locator("html[data-ready]").wait_for()
    press(page, "Klausur")
    page.get_by_role("checkbox", name="Lektion 9:").check()
    press(page, "Aufgaben vorschlagen")
    expect(page.frame_locator(".wp-paper iframe").get_by_text("Teil 1: ohne Hilfsmittel")).to_be_visible()
    press(page, "Ausgeben")
    assert zipfile.is_zipfile(downloaded(page, "Word: Erwartungshorizont", tmp_path))

    for button in ("← Alle Blätter", "Hausaufgabe", "Aufgaben vorschlagen", "Umformulieren"):
        press(page, button)
    text = page.locator("[name='own-text.0']")
    text.fill("Für die 7c: " + text.input_value())
    press(page, "Aufgabe übernehmen")
    question = page.locator(".wp-item-text").first.text_content()
    press(page, "Ausgeben")
    press(page, "Link und QR-Code")
    pupil = new_page(phone=True, service_workers="block")
    pupil.goto(page.get_by_role("link", name="wie die Klasse es sieht").get_attribute("href"))
    expect(pupil.get_by_text(question)).to_be_visible()
    assert question.startswith("Für die 7c") and not page.errors + pupil.errors
