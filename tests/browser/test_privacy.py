"""No request of a pupil's browser leaves the server."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from wizardprob.classroom.pages import page_names


def foreign(page, server):
    assert len(page.requests) > 4
    own = urlsplit(server.origin).netloc
    urls = [urlsplit(url) for url in page.requests]
    return [url.geturl() for url in urls if url.scheme not in ("data", "blob") and url.netloc != own]


@pytest.mark.parametrize("kind", ["lab", "app", "extension"])
def test_playing_and_learning_stay_on_the_server(kind, request, page):
    server = request.getfixturevalue(kind)
    server.open(page, "de/round").locator("[data-do=throw]").click()
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    server.open(page, "en/solutions/lesson3")
    expect(page.locator("mjx-container, .prose math").first).to_be_attached()  # Formulas are set, offline.
    expect(page.locator(".wp").first).to_be_attached()
    page.evaluate("document.fonts.ready")
    assert foreign(page, server) == []


def test_no_page_of_the_app_asks_elsewhere(app, page):
    for name in [*page_names(), "rooms", "pocket", "no-such-page"]:
        page.goto(app.url(f"de/{name}"))
    expect(page.get_by_role("alert")).to_contain_text("Diese Seite gibt es hier nicht")
    assert foreign(page, app) == []


def test_no_page_of_voila_asks_elsewhere(folder, page):
    expect(folder.open(page, "de/teacher").locator(".wp")).to_be_visible()
    expect(folder.open(page, "de/no-such-page").get_by_role("heading")).to_contain_text("404")
    page.goto(f"{folder.base}voila/tree")
    page.goto(f"{folder.base}login")
    assert foreign(page, folder) == []


def test_lab_asks_its_server_for_no_news_updates_or_extensions(lab, page):
    lab.open(page, "en/round").locator("[data-do=throw]").click()
    assert [url for url in page.requests if "api/news" in url or "api/update" in url] == []
    manager = page.evaluate(
        "JSON.parse(document.getElementById('jupyter-config-data').text).extensionManager"
    )
    assert not manager["can_install"]


def test_the_record_would_show_a_foreign_request(folder, page):
    page.route("**/beacon.png", lambda route: route.abort())
    folder.run(
        page, "from IPython.display import HTML\nHTML('<img src=\"http://elsewhere.invalid/beacon.png\">')"
    )
    page.wait_for_function("document.querySelector('main img')?.complete")
    assert foreign(page, folder) == ["http://elsewhere.invalid/beacon.png"]
