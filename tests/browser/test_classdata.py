import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations

PANEL = "from wizardprob.ui import class_data\nclass_data('en')"
TABLE = "Gruppe;Rot;Gelb;Grün;Blau;Wizard;Narr\nA;2;1;;1;2;1\nA;7\n"


def call(page, *totals):
    """Type totals as a teacher does, with Tab between them and without waiting."""
    page.get_by_label("Group 1, red").click()
    for total in totals:
        page.keyboard.type(str(total))
        page.keyboard.press("Tab")


def upload(page, **files):
    sent = [{"name": f"{name}.csv", "mimeType": "text/csv", "buffer": data} for name, data in files.items()]
    page.locator(".wp input[type=file]").set_input_files(sent)


def test_called_totals_give_the_bars_and_the_verdict_and_outlive_the_kernel(server, page):
    path = server.notebook(PANEL)
    server.open(page, path)
    call(page, 20, 10, 10, 10, 10, 10, 22, 8, 10, 10, 10, 10)
    expect(page.locator("[data-size]")).to_have_text("Throws: 20. Dice counted: 140.")
    expect(page.locator("[data-verdict]")).to_contain_text("speak against fair dice")
    page.wait_for_function("document.querySelector('.js-plotly-plot')?.data[0].y[0] === 0.3")
    bars = page.locator(".js-plotly-plot").evaluate("chart => chart.data[0].y")
    assert bars == pytest.approx([count / 140 for count in (42, 18, 20, 20, 20, 20)])
    assert serious_violations(page, ".wp") == []

    server.shut_down_kernels()
    server.open(page, path)
    expect(page.locator("[data-size]")).to_have_text("Throws: 20. Dice counted: 140.")
    expect(page.get_by_label("Group 2, yellow")).to_have_value("8")


def test_another_tab_is_offered_the_totals_until_someone_starts_fresh(app, page, new_page):
    path = app.notebook(PANEL)
    app.open(page, path)
    call(page, 1, 1, 1, 1, 1, 2)
    expect(page.locator("[data-verdict]")).to_contain_text("Too few throws")
    later = app.open(new_page(beside=page), path)
    later.get_by_role("button", name="Throws: 1,").click()
    expect(later.get_by_label("Group 1, fool")).to_have_value("2")
    later.get_by_role("button", name="Start fresh").click()
    later.get_by_role("button", name="Delete them").click()
    expect(later.get_by_label("Group 1, fool")).to_have_value("")
    later.wait_for_function("!Object.keys(localStorage).some(key => key.includes('class-data'))")


def test_uploads_and_a_mended_paste_pool_on_a_phone(app, phone):
    app.run(phone, PANEL)
    phone.get_by_role("button", name="Files").tap()
    upload(phone, a=TABLE.encode("cp1252"), b=(TABLE + "B;3;4").encode("utf-16"), c=b"no table")
    expect(phone.locator("[data-size]")).to_contain_text("Throws: 5.")
    expect(phone.locator(".wp-messages")).to_contain_text("c.csv: No row names the six faces")

    pasted = phone.get_by_label("Or paste a table")
    pasted.fill(TABLE + "C;6")
    phone.get_by_role("button", name="Add the pasted table").tap()
    expect(phone.locator(".wp-messages")).to_contain_text("Line 4 adds up to 6")
    pasted.fill(pasted.input_value() + ";1")
    phone.get_by_role("button", name="Add the pasted table").tap()
    expect(phone.locator("[data-size]")).to_contain_text("Throws: 8.")
    expect(pasted).to_have_value("")
    assert not scrolls_sideways(phone)
    assert serious_violations(phone, ".wp") == []
    assert not phone.errors
