"""The link for a class opens the pupils' pages of the app's server, and nothing of the teacher's."""

import json
import re
from html import unescape

import pytest
from websockets.exceptions import InvalidStatus

from tests.browser.harness import Server
from tests.hosts.server.client import Device, Tab
from tests.hosts.server.crawling import TEACHERS, crawl, links_in
from wizardprob.classroom.links import link
from wizardprob.classroom.pages import page_names

SHUT = ["en/teacher.html", "de/teacher.html", "en/lesson1-solutions.html", "en/rooms.html"]


@pytest.fixture(scope="module")
def class_link(app):
    """As the teacher's page makes it."""
    tab = Device(app.base).open(app.url("en/teacher"))
    tab.act("tab", "link", fields={"repository": app.base})
    return unescape(re.search(r'wp-address"><a href="([^"]+)', tab.html)[1])


@pytest.fixture
def pupil(app, class_link):
    device = Device(app.base)
    assert device.get(class_link).status == 200
    yield device
    assert app.token not in "".join([class_link, *device.heard, *(each.value for each in device.cookies)])


def test_the_command_makes_the_same_link_from_either_token(app, class_link, cli):
    for given in (app.url("de/start"), class_link):
        assert json.loads(cli("link", given, "--lesson", 1, "--json").out)["url"] == class_link
    assert link(app.url("en/start"), "teacher") == app.url("en/teacher")


@pytest.mark.slow
def test_no_chain_of_links_leads_to_the_teacher(app, class_link, pupil):
    def links_of(address):
        if not address.startswith(app.base):
            return []
        answer = pupil.get(address)
        assert answer.status == 200, address
        return links_in(answer.html)

    reached = crawl(class_link, links_of)
    assert [address for address in reached if TEACHERS.search(address)] == []
    for name in {*page_names(), "join", "pocket"} - {"teacher", "advice"}:
        assert {f"{app.base}{lang}/{name}.html" for lang in ("de", "en")} <= reached


def test_the_teachers_start_page_leads_to_her_pages(app):
    assert {"teacher.html", "rooms.html"} <= set(links_in(Device(app.base).get(app.url("en/start")).html))


def test_no_address_or_cookie_opens_the_teachers_pages(app, class_link, pupil):
    token = class_link.partition("token=")[2]
    for path in SHUT:
        answer = pupil.get(f"{path}?token={token}", Authorization=f"token {token}")
        assert answer.status == 403 and re.search("for the teacher|für die Lehrkraft", answer.html)
        assert Device(app.base).get(path, Cookie=f"wizardprob-token-{app.port}={token}").status == 403
    assert pupil.get("en/Teacher.html").status == 404


def test_a_pupil_joins_rooms_but_neither_opens_nor_hosts_one(app, pupil):
    assert pupil.get("en/rooms.html", {"kind": "class"}).status == 403
    code = Device(app.base).open_room(app.token)
    pupil.join(code, "Ada")
    assert pupil.get(f"room/{code}").url.endswith("join.html")
    assert [pupil.get(f"room/{code}/en/{name}.html").status for name in ("teacher", "projector")] == [403] * 2


@pytest.mark.parametrize("name", ["teacher", "lesson1-solutions"])
def test_no_envelope_opens_the_teachers_panels(name, app, class_link, pupil):
    with pytest.raises(InvalidStatus):
        pupil.socket(f"socket?tab=1&page={name}")
    tab = pupil.open(class_link)
    assert "Nickname" in tab.text
    tab.send({"page": 1, "close": True})
    tab.number, tab.pictures = 2, [None]
    tab.send(
        {"page": 2, "open": tab.settings["page"] | {"name": name}}, tab.envelope(0, "_hello", entries=[])
    )
    tab.wait(lambda: tab.is_outdated or tab.pictures[0])
    assert tab.pictures == [None]


def test_a_pupil_cannot_take_over_the_teachers_tab(app, class_link, pupil):
    teachers = Device(app.base).open(app.url("en/teacher"))
    with pupil.socket(f"socket?tab={teachers.name}&page=lesson1") as socket:
        opening = {"page": 2, "open": teachers.settings["page"]}
        socket.send(json.dumps([teachers.envelope(0, "solutions"), opening]))
        assert json.loads(socket.recv(30)) == [{"page": 2, "reload": True}]
    teachers.act("tab", "unit")
    assert "School year" in teachers.text


@pytest.mark.parametrize("way_back", ["", "en/teacher.html", "en/rooms.html", "en/start.html?token={}"])
def test_a_teacher_who_tries_the_link_sees_what_the_class_sees_and_stays_the_teacher(
    way_back, app, class_link
):
    teacher = Device(app.base)
    teacher.get(app.url("en/start"))
    assert "Nickname" in Tab(teacher, teacher.get(class_link)).text
    assert "teacher.html" not in links_in(teacher.get("en/start.html").html)
    assert teacher.get(way_back.format(app.token)).status == 200
    assert "teacher.html" in links_in(teacher.get("en/start.html").html)
    assert [teacher.get(path).status for path in SHUT] == [200] * len(SHUT)


@pytest.mark.slow
def test_a_class_link_lasts_as_long_as_the_teachers_token(tmp_path):
    with Server("app", tmp_path) as server:
        first, device = link(server.url("en/start"), 1), Device(server.base)
        assert device.get(first).status == 200
        server.kill()
        server.start()
        assert "a new link from your teacher" in device.get(first).html
        second = link(server.url("en/start"), 1)
        server.kill()
        server.env["WIZARDPROB_TOKEN"] = server.token
        server.start()
        assert [device.get(path).status for path in (second, "en/teacher.html")] == [200, 403]
