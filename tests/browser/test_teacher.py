import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from wizardprob.classroom.course import LESSONS, plan
from wizardprob.classroom.links import link
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.print.worksheets import answer_key, tally_sheet, worksheet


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

    press(page, "Worksheets")
    page.locator("[name=seed]").fill("7")
    assert downloaded(page, "Worksheet B", tmp_path).read_text("utf-8") == worksheet(3, 7, "B")[1]
    press(page, "Export")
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
    for tab in ("lesson", "sheets", "link", "data", "curricula", "export", "hosting"):
        button = phone.locator(f".wp-tabs [data-do=tab][data-value={tab}]")
        button.tap()
        expect(button).to_have_attribute("aria-pressed", "true")
        assert not scrolls_sideways(phone), tab
        assert serious_violations(phone, ".wp") == []
    assert not phone.errors


def test_the_tab_lesson_set_and_repository_outlive_a_reload_and_the_tab(app, page, new_page):
    app.open(page, "en/teacher")
    page.locator(".wp [name=lesson]").select_option("3")
    press(page, "Worksheets")
    page.locator("[name=seed]").fill("7")
    press(page, "Link and QR code")
    page.locator("[name=repository]").fill("OWNER/REPO")
    page.reload()
    expect(page.locator("[name=repository]")).to_have_value("OWNER/REPO")
    press(page, "Worksheets")
    expect(page.locator("[name=seed]")).to_have_value("7")
    later = new_page(beside=page)
    page.close()
    app.open(later, "en/teacher")
    expect(later.locator("[name=seed]")).to_have_value("7")
    press(later, "Link and QR code")
    expect(later.locator(".wp-address a")).to_have_attribute("href", link("OWNER/REPO", 3))


def printed(page, document):
    """The number of pages, each of which must be A4."""
    page.set_content(document[1])
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    assert {
        (round(float(width) / 72 * 2.54), round(float(height) / 72 * 2.54)) for width, height in sizes
    } == {(21, 30)}
    return len(sizes)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_sheet_prints_on_one_a4_page_and_each_key_on_two(page, lang):
    with language(lang):
        sheets = [tally_sheet(), *(worksheet(n, n, "B", link("OWNER/REPO", n)) for n in LESSONS)]
        keys = [answer_key(n, n) for n in LESSONS]
    assert {printed(page, sheet) for sheet in sheets} == {1}
    assert {printed(page, key) for key in keys} == {2}
    assert not [url for url in page.requests if not url.startswith("data:")]
