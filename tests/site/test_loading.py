"""What a first visit loads, and when."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import tap
from wizardprob.classroom.pages import is_for_teachers, page_names
from wizardprob.hosts.browser.libraries import libraries
from wizardprob.hosts.browser.splitting import CORE

MOST_BYTES = 6e6
NOT_AT_THE_START = r"numpy|sympy|standard_|assets/late\."


def open_first_time(space, new_page, path):
    page = new_page(service_workers="block")
    page.goto(space.base + path)
    page.locator("html[data-ready]").wait_for(state="attached")
    return page


def hold_back(space, pattern):
    """Files of this pattern are asked for, and do not come while the test runs."""
    send = space.send
    space.send = lambda output, path, content: (
        space.closing.wait() if re.search(pattern, path) else send(output, path, content)
    )


@pytest.mark.parametrize("name", [name for name in page_names() if not is_for_teachers(name)])
def test_python_answers_within_six_megabytes(name, space, new_page):
    space.compresses = lambda path: "plotly" in path  # The rest fits even where nothing is compressed.
    hold_back(space, NOT_AT_THE_START)
    page = open_first_time(space, new_page, f"de/{name}.html")
    loaded = [path for path in space.served if not re.search(NOT_AT_THE_START, path)]
    assert sum(space.sizes[path] for path in loaded) <= MOST_BYTES, loaded
    lessons = set(re.findall(r"content\.(lesson\d+)", " ".join(loaded)))
    assert name == "practice" or lessons <= {name}
    assert page.locator(".wp-messages .wp-bad").count() == 0 and page.errors == []


def test_no_page_of_a_player_or_pupil_opens_with_a_bot_s_or_a_teacher_s_code():
    code = libraries([], lambda names: None)

    def kinds(page):
        modules = [module for name in [CORE, *code.by_page[page]] for module in code.by_name[name].modules]
        return set(re.findall(r"coach\.(?:goals|practice)\.|views\.print\.|teacher\.page", " ".join(modules)))

    assert {page for page in page_names() if kinds(page)} == {"teacher"}


@pytest.mark.parametrize(("name", "actions"), [("round", ["throw"]), ("lesson2", ["guess", "hint", "run"])])
def test_the_first_taps_need_no_further_download(name, actions, space, new_page):
    page = open_first_time(space, new_page, f"de/{name}.html")
    for action in actions:
        tap(page, action)
    assert [path for path in space.served if re.search(NOT_AT_THE_START, path)] == []


def test_a_tap_does_not_wait_for_what_is_fetched_ahead(space, new_page):
    hold_back(space, "numpy")
    page = new_page(service_workers="block")
    with page.context.expect_event("request", lambda request: "numpy" in request.url):
        page.goto(space.base + "en/check.html")
    tap(page, "language", "de")
    expect(page.locator(".wp[lang=de]")).to_be_visible()


def test_the_next_page_brings_its_own_code_to_the_python_that_runs(space, new_page):
    page = open_first_time(space, new_page, "en/start.html")
    space.served.clear()
    page.locator("a[href='lesson3.html']").click()
    page.locator("html[data-ready] [data-do=guess]").first.wait_for()
    assert set(re.findall(r"content\.(lesson\d+)", " ".join(space.served))) == {"lesson3"}
    served = [name for name in space.served if "icon" not in name]  # Chromium asks for it at each new step.
    assert len(set(served)) == len(served) and len(page.workers) == 1


def test_a_lesson_goes_step_by_step_before_python_has_started(space, new_page):
    space.gate.clear()
    page = new_page(paced=True, service_workers="block")
    page.goto(space.base + "en/lesson2.html")
    page.locator("[data-do=guess]:visible").click()
    page.locator("a[rel=next]:visible").click()
    expect(page.locator(".step:visible")).to_contain_text("This opens when you have made your guess.")
    space.gate.set()
    expect(page.locator("#step-2 [data-do=run]").first).to_be_visible()
    expect(page.locator(".period [data-done] b")).to_have_text("1")
