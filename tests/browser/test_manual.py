"""The built manual: it can be searched, fits a phone, and asks nothing of a third party."""

import re
import subprocess
import sys
import threading
from pathlib import Path
from pkgutil import resolve_name

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways
from wizardprob.hosts.browser.preview import preview_server

DOCS = Path(__file__).parents[2] / "docs"
PAGES = sorted(path.relative_to(DOCS).with_suffix(".html").as_posix() for path in DOCS.rglob("*.md"))


@pytest.fixture(scope="module")
def manual(chromium_path, tmp_path_factory):
    """The address of the manual, below a path as on Pages."""
    site = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "sphinx", "--fail-on-warning", "--quiet", DOCS, site / "manual"]
    subprocess.run(build, check=True)
    with preview_server(site, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/manual/"
        server.shutdown()


def assert_only_asks(page, manual):
    assert [url for url in page.requests if not url.startswith((manual, "data:"))] == []
    assert page.errors == []


def test_each_page_fits_a_phone_and_states_its_language(manual, phone):
    for name in PAGES:
        phone.goto(manual + name)
        expect(phone.locator("html")).to_have_attribute("lang", "de" if name.startswith("de/") else "en")
        assert not scrolls_sideways(phone), name
    assert_only_asks(phone, manual)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("marking scheme", "teachers/paper.html"),
        ("Häufigkeitstabellen", "de/teachers/class-data.html"),
        ("hit_range", "notebooks/reference.html"),
        ("anonymous", "notebooks/commands.html"),
    ],
)
def test_a_search_leads_to_the_page(manual, page, words, found):
    page.goto(manual)
    page.get_by_placeholder("Search").fill(words)
    page.keyboard.press("Enter")
    page.locator(f"#search-results a[href^='{found}']").first.click()
    expect(page.locator("article")).to_contain_text(words)
    assert_only_asks(page, manual)


def test_the_reference_has_every_name_that_the_pages_import(manual, page):
    text = "".join(path.read_text("utf-8") for path in DOCS.rglob("*.md"))
    imports = re.findall(r">>> from (wizardprob\S*) import ([\w, ]+)", text)
    wanted = {f"{module}.{name}" for module, names in imports for name in names.split(", ")}
    for module in (
        "wizardprob",
        "wizardprob.authoring",
        "wizardprob.coach",
        "wizardprob.game",
        "wizardprob.ui",
    ):
        wanted |= {f"{module}.{name}" for name in resolve_name(module).__all__}
    page.goto(manual + "notebooks/reference.html")
    shown = page.eval_on_selector_all(
        "article [id]", "all => all.map((each) => each.id.replace('module-', ''))"
    )
    assert wanted - set(shown) == set()
