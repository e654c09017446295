import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.test_teacher import press
from tests.classroom.data.test_ordinary_sheets import FOLDER
from tests.views.teacher.test_classdata_panel import FORMAT_1

PANEL = "from wizardprob.ui import class_data\nclass_data('en')"
TABLE = "Gruppe;Rot;Gelb;Grün;Blau;Wizard;Narr\nA;2;1;;1;2;1\nA;7\n"


def call(page, *totals):
    """Type totals as a teacher does, with Tab between them and without waiting."""
    page.get_by_label("Group 1, red").click()
    for total in totals:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(str(total))
        page.keyboard.press("Tab")


def stored_classes(page):
    keys = page.evaluate("Object.keys(localStorage)")
    return sum("|entry|class-data|" in key or key in FORMAT_1 for key in keys)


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


def test_classes_outlive_the_tab_and_are_deleted_one_at_a_time(folder, page, new_page):
    path = folder.notebook(PANEL)
    folder.open(page, path)
    page.get_by_label("Name of the class").fill("8a")
    call(page, 1, 1, 1, 1, 1, 2)
    expect(page.locator("[data-verdict]")).to_contain_text("Too few throws")
    press(page, "Begin another class")
    expect(page.get_by_label("Group 1, fool")).to_have_value("")
    page.get_by_label("Name of the class").fill("8b")
    press(page, "Files")
    upload(page, a=TABLE.encode())
    press(page, "Count 2 throws")
    expect(page.locator("[data-size]")).to_contain_text("Throws: 2.")
    page.get_by_label("Or paste a table").fill("not yet added")

    later = new_page(beside=page)
    page.close()
    folder.open(later, path)
    expect(later.locator(".wp-sources")).to_contain_text("a.csv")
    expect(later.get_by_label("Or paste a table")).to_have_value("not yet added")
    press(later, "Delete this class")
    later.get_by_role("button", name="8a 1 throw").click()
    expect(later.get_by_label("Group 1, fool")).to_have_value("2")
    press(later, "Remove: Group 1")
    expect(later.get_by_label("Group 1, fool")).to_have_value("")
    later.locator(".wp-sources").get_by_role("button", name="Undo").click()
    expect(later.get_by_label("Group 1, fool")).to_have_value("2")
    later.locator(".wp-saved-list").get_by_role("button", name="Undo").click()
    expect(later.get_by_role("button", name="8b 2 throws")).to_be_visible()
    assert stored_classes(later) == 2

    later.get_by_text("Clear this device").click()
    press(later, "Yes, delete everything")
    expect(later.get_by_label("Name of the class")).to_have_value("")
    assert stored_classes(later) == 0


def test_the_releases_totals_open_and_stay_one_entry(folder, page):
    path = folder.notebook(PANEL)
    page.clock.set_system_time(json.loads(*FORMAT_1.values())["time"] / 1000 + 3600)
    page.add_init_script(
        f"if (!sessionStorage.seeded) Object.assign(localStorage, {json.dumps(FORMAT_1)});"
        "sessionStorage.seeded = 1"
    )
    folder.open(page, path)
    page.get_by_role("button", name="20 throws").click()
    expect(page.get_by_label("Group 3, yellow")).to_have_value("x")
    call(page, 27)
    expect(page.locator("[data-size]")).to_contain_text("Throws: 21.")
    page.reload()
    expect(page.locator("[data-size]")).to_contain_text("Throws: 21.")
    assert stored_classes(page) == 1


def test_an_upload_is_checked_on_a_phone_and_outlives_a_reload(app, phone):
    app.open(phone, "en/teacher")
    phone.get_by_role("button", name="Teach", exact=True).tap()
    phone.get_by_role("button", name="Class data").tap()
    phone.get_by_role("button", name="Files").tap()
    quiz = (FOLDER / "quiz-first-surname-blau.csv").read_text("utf-8")
    upload(phone, a=(TABLE + "B;3;5").encode("cp1252"), b=quiz.encode("utf-16"), c=b"%PDF")
    expect(phone.locator(".wp-messages")).to_contain_text("c.csv: This is no CSV")
    first = phone.locator(".wp-read-table").first
    expect(first).to_contain_text("Line 4 adds up to 8")
    first.get_by_role("checkbox", name="line 3").tap()
    expect(phone.get_by_role("button", name="Count 7 throws")).to_be_visible()
    first.get_by_label("Role of column B").select_option(label="fool")
    expect(first).to_contain_text("does not name red")
    first.get_by_label("Role of column G").select_option(label="red")
    expect(first).not_to_contain_text("does not name red")
    assert not scrolls_sideways(phone)
    assert serious_violations(phone, ".wp") == []
    expect(phone.locator("[data-size]")).to_have_count(0)

    phone.reload()
    expect(first.get_by_role("checkbox", name="line 3")).not_to_be_checked()
    expect(phone.locator(".wp-read-totals b")).to_have_text(["9", "8", "6", "9", "9", "8"])
    press(phone, "Count 7 throws")
    expect(phone.locator("[data-size]")).to_contain_text("Throws: 7.")
    assert not phone.errors


def test_a_pasted_table_with_a_doubt_stays_to_be_mended(server, page):
    server.run(page, PANEL)
    press(page, "Files")
    pasted = page.get_by_label("Or paste a table")
    pasted.fill(TABLE + "C;6")
    press(page, "Read the pasted table")
    expect(page.locator(".wp-review")).to_contain_text("Line 4 adds up to 6")
    press(page, "Discard")
    pasted.fill(pasted.input_value() + ";1")
    press(page, "Read the pasted table")
    press(page, "Count 3 throws")
    expect(page.locator("[data-size]")).to_contain_text("Throws: 3.")
    expect(pasted).to_have_value("")
