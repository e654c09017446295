"""Web spaces and frames that mistreat the site. It works where it can, and else names the cause."""

import pytest
from playwright.sync_api import expect

from tests.site.serving import WebSpace
from wizardprob.classroom import course

INLINE = "default-src 'self' 'unsafe-inline' data:"
WITH_WASM = f"{INLINE} 'wasm-unsafe-eval'"
OPEN_TO_ALL = {"Access-Control-Allow-Origin": "*"}
ANSWER = course.exercises(2)[0].answer_text.split(" ")[0]


def scripts_as_text(path):
    insisting = {"Content-Type": "text/plain", "X-Content-Type-Options": "nosniff"}
    return insisting if path.endswith(".js") else {}


def policy(text):
    return lambda path: {"Content-Security-Policy": text}


def asset(files, name):
    return next(path for path in files if path.startswith(f"assets/{name}-"))


def framing(address, sandbox):
    """Another web space, whose page embeds ours."""
    frame = f'<iframe sandbox="{sandbox}" src="{address}" width="1100" height="800"></iframe>'
    return WebSpace({"index.html": frame.encode()})


def open_frame(engine, outer):
    engine.open(outer.base)
    engine.wait_for("document.readyState === 'complete'")
    engine.driver.switch_to.frame(0)


def do_a_lesson(engine):
    """From the start page, with a chart, a form and a library that loads late."""
    engine.wait("html[data-ready]")
    engine.tap("a[href='lesson2.html']")
    engine.wait("html[data-ready] [name=tries]")
    engine.tap(".period a[title=Exercises]")
    engine.wait("[data-shown] [name=answer0]")
    engine.tap("button", "Whole text")
    engine.tap("[data-do=guess]")
    engine.settle()
    engine.tap("[data-do=run][data-value='100']")
    engine.wait(".wp-results:not([data-falling]) .wp-piles > *")
    engine.type("[name=answer0]", ANSWER + "\n")
    engine.wait(".wp-exercise .wp-good")


def test_scripts_as_text_work_but_for_the_offline_copy(engine, space):
    space.headers = scripts_as_text
    engine.open(space.base + "en/start.html")
    do_a_lesson(engine)
    engine.wait("footer", "sends scripts as text")
    assert engine.count(".notice") == engine.count(".when-offline") == 0


def test_a_policy_against_webassembly_is_named_until_it_is_lifted(engine, space):
    space.headers = policy(INLINE)
    engine.open(space.base + "de/round.html")
    engine.wait(".failure", "Der Webspace verbietet WebAssembly")
    assert not any(path.endswith((".bin", "offline.js")) for path in space.served)
    space.headers = policy(WITH_WASM)
    engine.tap(".failure button")
    engine.wait("html[data-ready]")


def test_in_a_sandbox_the_app_runs_if_the_web_space_lets_it_have_its_files(engine, space):
    with framing(space.base + "en/start.html", "allow-scripts") as outer:
        open_frame(engine, outer)
        engine.wait(".failure", "allow-same-origin")
        engine.wait(".limits", space.base + "en/start.html")
        engine.tap(".first-throw button")
        engine.wait(".first-throw.thrown")
        engine.tap(".failure a")
        engine.wait('[data-value="red 3"]', "80")

        space.headers = lambda path: OPEN_TO_ALL
        open_frame(engine, outer)
        do_a_lesson(engine)
        engine.wait(".limits", "cannot save")


def test_a_sandbox_that_allows_the_origin_but_no_forms_or_downloads(space, page):
    with framing(space.base + "en/lesson2.html", "allow-scripts allow-same-origin") as outer:
        page.goto(outer.base)
        frame = page.frame_locator("iframe")
        frame.locator("html[data-ready] [name=answer0]").fill(ANSWER)
        frame.locator("form:has([name=answer0]) [type=submit]").click()
        expect(frame.locator(".wp-exercise .wp-good")).to_be_visible()
        frame.get_by_role("button", name="Download my answers").click()
        expect(frame.locator("#status")).to_contain_text("allow-downloads")
        expect(frame.locator(".notice:visible")).to_have_count(0)


def test_a_sandbox_without_scripts_says_so(space, page):
    with framing(space.base + "en/lesson2.html", "") as outer:
        page.goto(outer.base)
        assert "the page that embeds it" in page.frames[1].locator(".notice:visible").inner_text()


def test_a_web_space_that_compresses_all_gives_a_whole_offline_copy(space, page):
    space.compresses = lambda path: True
    page.goto(space.base + "en/start.html")
    page.locator("html[data-ready][data-offline]").wait_for()
    space.go_offline()
    page.goto(space.base + "de/round.html")
    page.locator("html[data-ready]").wait_for()


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (f"{WITH_WASM}; worker-src 'none'", ".failure", "Content-Security-Policy. (worker-src)"),
        (f"{WITH_WASM}; connect-src 'none'", ".failure", "Content-Security-Policy. (connect-src)"),
        ("default-src 'self'", ".failure", "forbids WebAssembly"),
        ("default-src 'self' 'wasm-unsafe-eval'", "[data-ready] .limits", "forbids the app's styles"),
        ("sandbox allow-scripts", ".failure", "sandbox"),
        ("script-src 'none'", ".unstarted", "forbids it"),
    ],
)
def test_what_a_policy_forbids_is_named(text, place, cause, space, page):
    space.headers = policy(text)
    page.goto(space.base + "en/round.html")
    expect(page.locator(f"{place}:visible")).to_contain_text(cause)


@pytest.mark.parametrize("name", ["worker", "pyodide.asm", "standard", "page.game"])
def test_a_file_that_is_missing_or_changed_is_named(name, space, files, page):
    path = asset(files, name)
    space.files = {other: content for other, content in files.items() if other != path}
    page.goto(space.base + "en/round.html")
    expect(page.locator(".failure")).to_contain_text(f"kind of file. ({path.removeprefix('assets/')}: 404)")
    space.files = files | {path: b"<!doctype html><title>Blocked</title>"}
    space.headers = lambda other: {"Content-Type": "text/html"} if other == path else {}
    page.reload()
    expect(page.locator(".failure")).to_contain_text("arrived changed")


@pytest.mark.parametrize("instead", [b"\n", b"\n\n"])
def test_an_archive_whose_line_ends_were_changed_is_named(instead, space, files, page):
    path = asset(files, "standard")
    space.files = files | {path: files[path].replace(b"\r\n", instead)}
    page.goto(space.base + "en/round.html")
    expect(page.locator(".failure")).to_contain_text("arrived changed")


def test_a_late_file_that_a_web_space_lacks_is_named_when_it_is_needed(space, files, page):
    space.files = {path: content for path, content in files.items() if "/prose-" not in path}
    page.goto(space.base + "en/lesson2.html")
    expect(page.locator("footer")).to_contain_text("cannot be kept for use without a network")
    expect(page.locator("footer")).to_contain_text(".bin: 404")
    page.locator("[data-do=guess]").first.click()
    page.locator("[data-do=reveal]:enabled").first.click()
    expect(page.locator("#status")).to_contain_text("did not deliver")
