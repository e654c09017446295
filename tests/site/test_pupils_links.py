"""On the site, no chain of links leads from a pupil's link to the teacher's page or to a solution."""

import json
from collections import defaultdict

import pytest

from tests.hosts.server.crawling import TEACHERS, crawl, links_in
from wizardprob.classroom.links import link
from wizardprob.hosts.browser.pages import Site
from wizardprob.support.language import LANGUAGES, language

ROOT = "https://example.org/dice/"


@pytest.fixture(scope="module")
def links():
    site = Site(defaultdict(str), "1", pupils=False, lab=True, lessons=())
    found = defaultdict(list, {ROOT + "index.html": links_in(site.index())})
    for lang in LANGUAGES:
        with language(lang):
            for name, html in site.pages().items():
                found[f"{ROOT}{lang}/{name}"] = links_in(html)
            found[f"{ROOT}{lang}/start.html"].append(json.loads(site.manifest())["start_url"])
    return found


@pytest.mark.parametrize("page", ["start", "play", "advice", 3])
def test_a_pupils_link_reaches_the_lessons_and_nothing_of_the_teachers(page, links):
    reached = crawl(link(ROOT, page, site=True), links.__getitem__)
    assert {f"{ROOT}de/lesson10.html", f"{ROOT}en/check.html"} <= reached
    assert [each for each in reached if TEACHERS.search(each) or "/jupyter/" in each] == []


def test_the_sites_own_address_leads_to_the_teachers_page_and_back(links):
    assert "en/home.html" in links[ROOT + "index.html"]
    assert "teacher.html" in links[ROOT + "en/home.html"]
    assert "../en/home.html" in links[ROOT + "en/teacher.html"]
