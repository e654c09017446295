"""A visit to the site in Chromium: its first seconds, its failures, and its updates."""

import re

from playwright.sync_api import expect

from tests.browser.harness import WITHOUT_NEWER_FEATURES, scrolls_sideways, serious_violations, wait_until
from tests.browser.playing import play_on, shown_game, start_game
from tests.browser.table import control, tap
from wizardprob.classroom.pages import page_names


def until(page, attribute):
    page.locator(f"html[data-{attribute}]").wait_for(state="attached")
    return page


def version_of(page):
    return page.evaluate("JSON.parse(document.getElementById('page-settings').text).version")


def next_version(files):
    """The same site after a change to its script."""
    version = re.search(rb'"version":"(\w+)"', files["offline.js"])[1]
    script = next(path for path in files if path.startswith("assets/site-"))

    def renamed(content):
        return content.replace(version, b"next-version").replace(script.encode(), b"assets/site-next.js")

    texts = {path: renamed(files[path]) for path in files if path.endswith((".html", "offline.js"))}
    return {renamed(path.encode()).decode(): content for path, content in (files | texts).items()}


def test_dice_text_odds_and_taps_do_not_wait_for_python_which_starts_once(space, new_page):
    space.gate.clear()
    page = new_page(phone=True, locale="de-AT")
    page.goto(space.base)
    page.get_by_role("button", name="Würfeln").tap()
    reds = page.locator(".tray [data-face=red]").count()
    expect(page.locator(".first-throw p > :visible")).to_have_text(re.compile(f"^{reds} rote.*%"))
    page.get_by_role("link", name="Am Tisch").tap()
    page.locator(".pocket summary").tap()
    expect(page.frame_locator(".pocket iframe").locator('[data-value="red 3"]')).to_contain_text("80")
    page.get_by_role("link", name="Startseite").tap()
    page.locator("a[href='play.html']").tap()
    page.locator("[name=name0]").fill("Zoë")
    control(page, "start").tap()
    expect(page.locator("#status")).to_contain_text("Startet")
    assert not any(re.search("numpy|sympy|offline", path) for path in space.served)

    space.gate.set()
    expect(until(page, "ready").locator("[data-phase=predict]")).to_contain_text("Zoë")
    game = shown_game(page)
    tap(page, "language", "en")
    expect(page.get_by_role("link", name="Start page")).to_be_visible()
    assert page.url == space.base + "en/play.html"
    page.go_back()
    page.locator("a[href='play.html']").tap()
    page.locator("[data-phase=predict]").wait_for()
    assert shown_game(page) == game
    assert len(page.workers) == 1 and page.errors == []


def test_every_page_works_offline_after_a_broken_download_and_without_newer_features(space, phone):
    phone.add_init_script(WITHOUT_NEWER_FEATURES)
    refused = []
    space.refuses = lambda path: "sympy" in path and not refused.append(path)
    phone.goto(space.base + "en/start.html")
    wait_until(lambda: phone.wait_for_timeout(50) or refused, "the download to break")
    assert phone.locator("html[data-offline]").count() == 0
    space.served.clear()
    space.refuses = lambda path: False
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(until(phone, "offline").get_by_text("Works without a network.")).to_be_visible()
    fetched_since = " ".join(space.served)
    assert "sympy" in fetched_since and "numpy" not in fetched_since

    space.go_offline()
    phone.errors.clear()
    for index, name in enumerate([*page_names(), "lesson5-solutions"]):
        path = f"{('de', 'en')[index % 2]}/{name}.html"
        phone.locator("nav a").first.evaluate("(a, href) => { a.href = href; a.click(); }", space.base + path)
        phone.wait_for_url(space.base + path)
        until(phone, "ready")
        assert phone.locator(".wp-messages .wp-bad").all_text_contents() == [], path
        assert not scrolls_sideways(phone), path
        assert serious_violations(phone) == [], path
    assert phone.errors == []


def test_python_starts_in_a_worker_without_newer_features(space, files, page):
    worker = next(path for path in files if path.startswith("assets/worker-"))
    space.files = files | {worker: WITHOUT_NEWER_FEATURES.encode() + files[worker]}
    space.refuses = lambda path: "numpy" in path
    page.goto(space.base + "en/play.html")
    page.locator("[name=bot1]").select_option("expert")
    start_game(page, "Ada")
    page.locator("[data-do=predict]:enabled").first.click()
    expect(page.locator(".wp-messages")).to_contain_text("could not be loaded")
    space.refuses = lambda path: False
    play_on(page, 6)
    assert len(shown_game(page).events) > 3


def test_where_python_cannot_start_the_page_says_why_and_text_and_odds_still_serve(space, new_page):
    old, cut_off, without_scripts = new_page(), new_page(), new_page(java_script_enabled=False)
    old.add_init_script("delete window.WebAssembly")
    old.goto(space.base + "en/check.html")
    expect(old.locator(".failure")).to_contain_text("WebAssembly")
    expect(old.frame_locator(".pocket iframe").locator('[data-value="red 3"]')).to_contain_text("80")
    space.refuses = lambda path: path.endswith(".bin")
    for page, cause in [(cut_off, "Check the connection"), (without_scripts, "needs JavaScript")]:
        page.goto(space.base + "en/lesson1.html")
        assert cause in page.locator(".notice:visible").inner_text()
        expect(page.get_by_role("heading", name="Start with one die")).to_be_visible()


def test_an_update_waits_until_it_is_whole_and_leaves_a_running_game_alone(space, files, new_page):
    page = new_page()
    page.goto(space.base + "en/play.html")
    start_game(page, "Ada")
    first = version_of(until(page, "offline"))
    registration = "navigator.serviceWorker.getRegistration()"
    update = f"async () => {{ await (await {registration}).update(); }}"
    is_installing = f"async () => !!(await {registration}).installing"
    page.evaluate("navigator.serviceWorker.oncontrollerchange = () => (window.isUpdated = true); null")

    space.files = next_version(files) | {"de/odds.html": files["de/odds.html"]}  # The upload is under way.
    page.evaluate(update)
    wait_until(lambda: not page.evaluate(is_installing), "the update to be given up")
    assert not page.evaluate("window.isUpdated")
    space.files = next_version(files)
    page.evaluate(update)
    page.wait_for_function("window.isUpdated")

    space.go_offline()
    play_on(page, 6)
    assert version_of(page) == first and page.evaluate("window.isUpdated")
    game = shown_game(page)
    page.get_by_role("link", name="Start page").click()
    page.locator(".first-throw").wait_for()
    page.locator("a[href='play.html']").click()
    page.locator("[data-phase]:not([data-phase=set-up])").wait_for()
    assert (version_of(page), shown_game(page)) == ("next-version", game)
    assert len(until(page, "offline").evaluate("caches.keys()")) == 1
