"""What a pupil entered is still there, and goes to no other pupil unasked."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.lessons import answer, guess_and_reveal, opened, tap

RELEASED = Path(__file__).parents[1] / "state/lesson/lesson-format-1"
MINUTES_A_DAY = 24 * 60


def let_time_pass(page, minutes):
    """Move the browser's clock on, in this page and in those that it loads from now on."""
    script = f"{{ const now = Date.now; Date.now = () => now() + {minutes} * 60e3 }}"
    page.add_init_script(script)
    page.evaluate(f"() => {script}")


def stored(page, text):
    """Wait until a lesson's entry holds the text."""
    page.wait_for_function(
        "text => Object.entries(localStorage).some(([k, v]) => k.includes('entry|') && v.includes(text))",
        arg=text,
    )


def question(page):
    return page.get_by_role("dialog", name="Whose work is this?")


def mia_works(app, page):
    opened(app, page, "en/lesson3").locator("[name=nickname]").fill("Mia")
    guess_and_reveal(page)
    expect(answer(page, 0, "21")).to_contain_text("That is right")
    page.locator("[name=answer1]").fill("5/36 +")
    stored(page, "5/36 +")


def expect_mias_work(page):
    expect(page.locator("[name=answer0]")).to_have_value("21")
    expect(page.locator("[name=answer1]")).to_have_value("5/36 +")
    expect(page.locator(".wp-prose")).to_contain_text("the joker doubles")


def test_after_a_pause_and_a_reload_the_question_is_in_sight_and_no_work_is_lost(app, phone):
    mia_works(app, phone)
    app.open(phone, "en/lesson3")
    expect_mias_work(phone)

    let_time_pass(phone, 16)
    app.open(phone, "en/lesson3")
    phone.get_by_role("heading", name="Exercises").scroll_into_view_if_needed()
    expect(question(phone)).to_be_in_viewport(ratio=1)
    expect(phone.locator("[name=answer0], [data-do=guess]")).to_have_count(0)
    assert not scrolls_sideways(phone) and serious_violations(phone, ".wp-whose") == []
    tap(phone, question(phone).locator("[data-do=resume]", has_text="Mia"))
    expect(answer(phone, 2, "1/2")).to_contain_text("Not yet")
    expect_mias_work(phone)
    assert not phone.errors


def test_a_tab_left_open_asks_before_it_takes_input(app, page):
    mia_works(app, page)
    page.locator("[name=answer1]").focus()
    let_time_pass(page, 16)
    page.keyboard.type("999")
    page.keyboard.press("Enter")
    expect(question(page)).to_be_in_viewport()
    tap(page, question(page).get_by_role("button", name="I am someone else"))
    expect(page.locator("[name=answer1]")).to_have_value("")
    expect(page.locator(".wp-prose")).to_have_count(0)
    page.locator("summary", has_text="Work on this device").first.click()
    tap(page, page.locator("[data-do=resume]", has_text="Mia").first)
    expect_mias_work(page)


def test_in_lab_any_panel_opens_the_work_and_asks(lab, page):
    opened(lab, page, "en/lesson2")
    expect(answer(page, 3, "1-(5/6)^4")).to_contain_text("That is right")
    lab.shut_down_kernels()
    lab.open(page, "en/lesson2")
    expect(page.locator("[name=answer3]")).to_have_value("1-(5/6)^4")
    let_time_pass(page, 16)
    page.mouse.wheel(0, 1)
    last = page.locator(".wp", has_text="Your work").last
    last.locator("summary", has_text="Say first whose work").click()
    tap(page, last.locator("[data-do=resume]"))
    expect(page.locator("[name=answer3]")).to_have_value("1-(5/6)^4")


def test_an_unchecked_answer_outlasts_the_tab_and_travels_in_the_download(app, page, new_page):
    mia_works(app, page)
    page.locator("[name=answer0]").fill("212")
    expect(page.get_by_text("That is right")).to_have_count(0)
    page.locator("[name=answer0]").fill("21")
    page.locator("[name=answer2]").fill("1/3 *")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    content = download.value.path().read_bytes()
    assert b"1/3 * (not checked)" in content

    other = new_page(beside=page)
    page.locator("[name=answer3]").fill("0.1")
    page.close()
    app.open(other, "en/lesson3")
    tap(other, question(other).locator("[data-do=resume]"))
    expect(other.locator("[name=answer3]")).to_have_value("0.1")

    at_home = opened(app, new_page(), "de/lesson3")
    file = {"name": "answers.txt", "mimeType": "text/plain", "buffer": content}
    at_home.locator("input[data-upload=load]").first.set_input_files(file)
    expect(at_home.locator("[name=answer2]")).to_have_value("1/3 *")
    expect(at_home.locator("[name=nickname]")).to_have_value("Mia")


def test_next_pupil_deleting_undoing_and_clearing(app, page):
    mia_works(app, page)
    page.locator("[name=name]").fill("Mia Muster")
    tap(page, page.get_by_role("button", name="Next pupil").last)
    for name in ("nickname", "answer0", "answer1", "name"):
        expect(page.locator(f"[name={name}]")).to_have_value("")
    answer(page, 0, "7")

    first = page.locator(".wp", has=page.locator("[name=nickname]"))
    first.get_by_text("Work on this device").click()
    tap(page, first.get_by_role("button", name="Delete: Mia"))
    expect(first.locator("[data-do=resume]")).to_have_count(1)
    tap(page, first.get_by_role("button", name="Undo"))
    tap(page, first.locator("[data-do=resume]", has_text="Mia"))
    expect_mias_work(page)

    first.get_by_text("Work on this device").click()
    first.get_by_text("Clear this device").click()
    tap(page, first.get_by_role("button", name="Yes, delete everything"))
    expect(page.locator("[name=answer0]")).to_have_value("")
    everything = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert [left for left in ("Mia", "5/36", "entry|") if left in everything] == []


def test_work_stays_a_school_year(app, page):
    mia_works(app, page)
    for days in [1, *[14] * 28, 6]:
        let_time_pass(page, days * MINUTES_A_DAY)
        app.open(page, "en/odds")
    expect(question(app.open(page, "en/lesson3"))).to_contain_text("399 days ago")
    let_time_pass(page, 3 * MINUTES_A_DAY)
    opened(app, page, "en/lesson3")
    assert "Mia" not in page.evaluate("JSON.stringify(localStorage)")


def test_what_the_release_stored_and_downloaded_opens(app, page):
    app.open(page, "en/rules")
    storage = json.loads((RELEASED / "storage.json").read_bytes())
    page.evaluate("storage => Object.assign(localStorage, storage)", storage)
    app.open(page, "en/lesson5")
    tap(page, question(page).locator("[data-do=resume]"))
    for _source in ("the browser", "the file"):
        expect(page.locator("[name=answer2]")).to_have_value("0,123")
        expect(page.locator("[data-key=mine] .wp-value")).to_have_text("79.5 %")
        expect(page.locator(".wp-mine")).to_have_text("Your guess: 37 %")
        page.locator("details", has=page.locator("[name=answer2]")).evaluate("fold => (fold.open = true)")
        answer(page, 2, "1/9")
        stored(page, "1/9")
        page.locator("input[data-upload=load]").first.set_input_files(RELEASED / "lektion-5-antworten.txt")
