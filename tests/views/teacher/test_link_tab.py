"""The teacher's link, wherever the page is running."""

from wizardprob.classroom.tokens import pupils_token
from wizardprob.views.teacher.link import LinkTab, link_fields
from wizardprob.views.teacher.page import TeacherPanel

SHARED = "http://192.168.1.5:8866/voila/render/en/{}.ipynb?token=t"
LOCAL = SHARED.replace("192.168.1.5", "127.0.0.1")


def for_pupils(address):
    return f'href="{address.format("lesson1").removesuffix("t")}{pupils_token("t")}"'


def link_tab(page_address="", **fields):
    panel = TeacherPanel("en")
    panel.address = page_address
    panel.act("tab", "link", **fields)
    return panel.html


def paper_url(**fields):
    return LinkTab(link_fields() | fields, 1).paper_url()


def test_a_site_offers_its_own_address():
    html = link_tab("https://example.org/dice/de/teacher.html#top", lab="on")
    assert 'href="https://example.org/dice/en/lesson1.html"' in html


def test_the_address_is_asked_for_only_where_there_is_none():
    assert "another address" in link_tab("https://example.org/dice/de/teacher.html")
    assert "another address" not in link_tab()


def test_an_address_that_could_be_either_says_which_it_was_taken_for():
    assert "repository example.org/dice on Binder" in link_tab(repository="example.org/dice")
    assert "example.org/dice/en/lesson1.html" in link_tab(repository="example.org/dice", site="on")
    assert paper_url(repository="example.org/dice", site="on") == "https://example.org/dice/en/lesson1.html"


def test_a_shared_app_offers_its_own_link_but_does_not_print_it(monkeypatch):
    monkeypatch.setenv("WIZARDPROB_SERVER", SHARED.format("start"))
    assert for_pupils(SHARED) in link_tab()
    assert paper_url() is None


def test_an_app_that_is_not_shared_says_how_to_share_it(monkeypatch):
    monkeypatch.setenv("WIZARDPROB_SERVER", LOCAL.format("start"))
    assert "token" not in link_tab() and "runs on this computer alone" in link_tab()
    html = link_tab(repository="http://localhost:8866/voila/render/en/teacher.ipynb")
    assert for_pupils(LOCAL) in html
    assert "wizardprob play --share" in html
    assert "https://mybinder" not in html


def test_the_tab_for_marks_leads_to_the_rooms_where_there_are_any(monkeypatch):
    panel = TeacherPanel("en")
    panel.is_in_notebook = False
    assert "rooms.html" not in panel.act("tab", "hand-ins").html
    monkeypatch.setenv("WIZARDPROB_SERVER", "http://127.0.0.1:8866/en/start.html?token=t")
    assert "rooms.html" in panel.act("tab", "hand-ins").html
