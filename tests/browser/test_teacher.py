import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from wizardprob.classroom.assignments.automatic import class_test, lesson_worksheet
from wizardprob.classroom.assignments.klausur import klausur
from wizardprob.classroom.course import LESSONS, find_lesson, plan
from wizardprob.classroom.links import link
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.print.papers import paper, scheme
from wizardprob.views.print.worksheets import tally_sheet
from wizardprob.views.teacher.assignments.handing_out import PAGES, document_of, preview


def worksheet(lesson, seed):
    return lesson_worksheet(find_lesson(lesson), seed)


def press(page, name):
    page.locator(".wp").get_by_role("button", name=name, exact=True).click()


def downloaded(page, button, folder):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_teacher_prepares_a_lesson_and_puts_its_link_on_the_projector(server, page, tmp_path):
    server.open(page, "en/teacher")
    page.locator(".wp [name=lesson]").select_option("3")
    expect(page.get_by_text(plan(3).aim)).to_be_visible()
    expect(page.locator(".wp-worked")).to_be_hidden()

    press(page, "Assignments")
    page.get_by_text("More settings").click()
    page.locator("[name=seed]").fill("7")
    press(page, "Suggest exercises")
    expect(page.frame_locator(".wp-paper iframe").get_by_text("Version A (set 7)")).to_be_visible()
    press(page, "Hand out")
    assert downloaded(page, "Print: Version B", tmp_path).read_text("utf-8") == paper(worksheet(3, 7), "B")[1]
    press(page, "Teach")
    press(page, "Class data")
    page.get_by_text("Exact chances for a spreadsheet").click()
    assert load_workbook(downloaded(page, "Download xlsx", tmp_path)).active["B1"].value == "Probability"

    press(page, "Link and QR code")
    page.get_by_label("Address of the site or the repository").fill("https://github.com/OWNER/REPO")
    page.keyboard.press("Enter")
    press(page, "Show on the projector")
    expect(page.locator(".wp-projector a")).to_have_attribute("href", link("OWNER/REPO", 3))
    code = page.locator(".wp-projector img")
    assert code.evaluate("image => image.decode().then(() => image.clientWidth)") > 300
    assert not [url for url in page.requests if "mybinder" in url]


@pytest.mark.parametrize("name", ["Lektion öffnen", "Die Lektion mit allen Herleitungen öffnen"])
def test_the_links_open_the_lesson_in_the_chosen_language(app, page, name):
    app.open(page, "en/teacher")
    page.locator("[data-do=language][data-value=de]").click()
    page.get_by_text("Lösungen zur Lektion").click()
    with page.expect_popup() as popup:
        page.get_by_role("link", name=name, exact=True).click()
    with language("de"):
        expect(popup.value.get_by_role("heading", name=plan(1).title)).to_be_attached()


def test_every_tab_fits_a_phone_and_passes_axe(app, phone):
    app.open(phone, "de/teacher")
    phone.get_by_text("Lösungen zur Lektion").tap()
    ways = {
        "Stundenverlauf": ".wp-worked",
        "Reihenplan": ".wp-period",
        "Aufgabenblätter": "[data-do=propose]",
        "Aufgaben vorschlagen": ".wp-paper",
        "+ Aus dem Katalog": ".wp-offers",
        "Ausgeben": ".wp-papers",
        "Unterrichten": "[name=repository]",
        "Klassendaten": "[name=class]",
        "Auswerten": "[name=codes]",
    }
    for button, shown in ways.items():
        press(phone, button)
        expect(phone.locator(shown).first).to_be_visible()
        phone.evaluate("document.querySelectorAll('.wp details').forEach(fold => { fold.open = true })")
        assert not scrolls_sideways(phone), button
        assert serious_violations(phone, ".wp") == []
    assert not phone.errors


def test_the_tab_lesson_set_and_repository_outlive_a_reload_and_the_tab(app, page, new_page):
    app.open(page, "en/teacher")
    page.locator(".wp [name=lesson]").select_option("3")
    press(page, "Assignments")
    page.get_by_text("More settings").click()
    page.locator("[name=seed]").fill("7")
    press(page, "Teach")
    page.locator("[name=repository]").fill("OWNER/REPO")
    page.reload()
    expect(page.locator("[name=repository]")).to_have_value("OWNER/REPO")
    press(page, "Prepare")
    press(page, "Assignments")
    expect(page.locator("[name=seed]")).to_have_value("7")
    later = new_page(beside=page)
    page.close()
    app.open(later, "en/teacher")
    expect(later.locator("[name=seed]")).to_have_value("7")
    press(later, "Teach")
    expect(later.locator(".wp-address a")).to_have_attribute("href", link("OWNER/REPO", 3))


def test_an_assignment_outlives_a_reload_follows_into_a_second_tab_and_opens_from_its_file(
    app, page, new_page, tmp_path
):
    press(app.open(page, "en/teacher"), "Worksheet")
    page.get_by_label("Title").fill("For 7c")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("For 7c")
    press(page, "Remove")
    expect(page.locator(".wp-item")).to_have_count(3)
    second = app.open(new_page(beside=page), "en/teacher")
    press(second, "+ From the catalogue")
    second.get_by_role("button", name="Add", exact=True).last.click()
    page.bring_to_front()
    expect(page.locator(".wp-item")).to_have_count(4)

    press(page, "Hand out")
    file = downloaded(page, "Save as a file", tmp_path)
    colleague = app.open(new_page(), "en/teacher")
    press(colleague, "Assignments")
    colleague.locator("[data-upload=assignment_file]").set_input_files(file)
    expect(colleague.frame_locator(".wp-paper iframe").get_by_role("heading", name="For 7c")).to_be_visible()
    expect(colleague.locator(".wp-item-text")).to_have_text(page.locator(".wp-item-text").all_text_contents())
    assert not page.errors + second.errors + colleague.errors


def printed(page, document):
    """The number of pages, each of which must be A4."""
    page.set_content(document[1])
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    assert {
        (round(float(width) / 72 * 2.54), round(float(height) / 72 * 2.54)) for width, height in sizes
    } == {(21, 30)}
    return len(sizes)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_sheet_prints_on_one_a4_page_and_each_key_on_two_but_that_on_trees_on_twice_as_many(page, lang):
    with language(lang):
        sheets = {n: paper(worksheet(n, n), "B", link("OWNER/REPO", n)) for n in LESSONS}
        keys = {n: scheme(worksheet(n, n)) for n in LESSONS}
        assert printed(page, tally_sheet()) == 1
    pages = {n: (printed(page, sheets[n]), printed(page, keys[n])) for n in LESSONS}
    assert pages == dict.fromkeys(LESSONS, (1, 2)) | {2: (2, 4)}
    assert not [url for url in page.requests if not url.startswith("data:")]


def test_the_preview_has_as_many_sheets_as_are_printed(page):
    if not page.evaluate("CSS.supports('column-wrap', 'wrap')"):
        pytest.skip("This Chromium cannot wrap columns.")
    lessons = list(map(find_lesson, (2, 3, 4)))
    for assignment in (worksheet(2, None), class_test(lessons, seed=1), klausur(lessons, seed=1)):
        for name in PAGES[1:]:
            page.set_content(preview(assignment, name, None))
            height = page.frame_locator("iframe").locator("body").bounding_box()["height"] / 96 * 25.4
            assert round(height / 302) == printed(page, document_of(assignment, name, None))
