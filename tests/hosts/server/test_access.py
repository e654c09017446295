"""Who may ask the server for what, and its limits."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.browser.harness import Server
from tests.depth import at_depth
from tests.fuzzing import replace_a_value
from tests.hosts.server.client import Device
from tests.hosts.server.rooms import Class, check
from wizardprob import InputError
from wizardprob.classroom.pages import page_names
from wizardprob.hosts.server import limits
from wizardprob.hosts.server.database import Database
from wizardprob.hosts.server.place import parse_url
from wizardprob.state.room import members
from wizardprob.state.room.room import LARGEST_DOCUMENT

FOREIGN = "http://127.0.0.1:1"


def refusal_of(tab):
    with pytest.raises(ConnectionClosed):
        tab.wait(lambda: False)
    return "".join(tab.refusals)


@pytest.mark.slow
def test_every_page_opens_with_the_token_and_none_with_a_rooms_link(app):
    pupil, owner = Class(app).pupil("Ada").device, Device(app.base)
    for name in [*page_names(), "lesson1-solutions"]:
        assert not owner.open(app.url(f"de/{name}")).has_failed
        assert pupil.get(f"de/{name}.html").status == 403
    assert (
        pupil.get("en/rooms.html", {"kind": "class"}).status
        == pupil.get("en/start.html?token=x").status
        == 403
    )
    assert pupil.get("").url.endswith("/en/join.html")
    with pytest.raises(InvalidStatus, match="403"):
        pupil.socket("socket")
    assert app.token not in "".join(pupil.heard)


def test_a_rooms_link_opens_that_room_only_and_not_the_teachers_pages(app):
    room, other = Class(app), Class(app)
    pupil, secret = room.pupil("Ada").device, re.search(r"\?key=(\w+)", room.teacher.html)[1]
    for path in ("/en/teacher.html", "/en/projector.html", f"?key={room.code}", "?key="):
        assert pupil.get(f"room/{room.code}{path}").status == 403
    for path in (f"room/{other.code}/socket", f"room/{room.code}/socket?page=teacher"):
        with pytest.raises(InvalidStatus, match="403"):
            pupil.socket(path)
    assert secret not in "".join(pupil.heard)
    assert Device(app.base).get(f"room/{other.code}?key={secret}").status == 403
    assert other.code not in room.device.get("en/rooms.html").html


def test_origins_are_checked(app):
    room = Class(app)
    for path in ("socket", f"room/{room.code}/socket"):
        room.device.socket(path, origin=app.origin).close()
        for origin in (FOREIGN, "null", app.origin.replace("http", "https")):
            with pytest.raises(InvalidStatus, match="403"):
                room.device.socket(path, origin=origin)
    for path, form in [
        ("en/rooms.html", {"kind": "class"}),
        (f"room/{room.code}/en/join.html", {"name": "A"}),
    ]:
        assert room.device.get(path, form, Origin=FOREIGN).status == 403
        assert room.device.get(path, form, Origin=app.origin).status == 200


@pytest.mark.slow
def test_wrong_codes_are_slowed_and_the_class_at_that_address_still_gets_in(tmp_path):
    with Server("app", tmp_path) as server, ThreadPoolExecutor(60) as pool:
        room = Class(server)
        tries = [
            pool.submit(Device(server.base).get, f"en/join.html?code=AAAA{n:04}", X_Forwarded_For=str(n))
            for n in range(60)
        ]
        while not any(each.done() and each.result().status == 429 for each in tries):
            assert not all(each.done() for each in tries)
        typed = f"{room.code[:4]}+{room.code[4:]}".lower()
        assert "Your nickname" in Device(server.base).get(f"en/join.html?code={typed}").html
        assert {each.result().status for each in tries} == {404, 429}


def test_an_allowance_gives_so_many_at_once_and_then_makes_wait():
    now = [0]
    allowance = limits.Allowance(2, 0.5, clock=lambda: now[0])
    assert [allowance.take(longest_wait=4) for _try in range(5)] == [0, 0, 2, 4, None]
    now[0] = 100
    assert [allowance.take() for _try in range(3)] == [0, 0, None]


def test_too_much_too_fast_and_too_many_tabs_get_their_refusals(app):
    room = Class(app, "lesson2")
    large, fast, first = (room.pupil(name) for name in "ABC")
    large.send(large.envelope(0, "_typed", fields={"a": "x" * limits.LARGEST_ROOM_MESSAGE}))
    assert "too much to send" in refusal_of(large)
    fast.send(*(fast.envelope(0, "_ping") for _message in range(limits.MESSAGES_AT_ONCE + 1)))
    assert "too fast" in refusal_of(fast)
    others = [first.device.open(first.path) for _tab in range(limits.MOST_TABS_EACH)]
    assert "too many tabs" in refusal_of(first)
    check(others[-1], 0, "5/77")
    assert "Not yet" in others[0].sync().text


@pytest.mark.slow
def test_rooms_members_and_documents_have_their_limits(tmp_path):
    database = Database(tmp_path / "rooms")
    rooms = [database.create("class", str(number), "en") for number in range(limits.MOST_ROOMS)]
    with pytest.raises(InputError, match="3000 rooms"):
        database.create("table", "one more", "en")
    names = {members.join(rooms[0], str(number), None).name for number in range(60)}
    assert len(names) == 60
    with pytest.raises(InputError, match="is full"):
        members.join(rooms[0], "one more", "Ada")
    with pytest.raises(InputError, match="more than a room keeps"):
        rooms[0].write({"work": "x" * LARGEST_DOCUMENT})


def test_damaged_messages_are_refused_or_answered_and_harm_nobody(app):
    room, luck, refused = Class(app, "/throws"), Random(1), 0
    tab, other = room.pupil("Mallory"), room.pupil("Ada")
    tries, most_refused = at_depth((30, 29), (150, 139))
    for _try in range(tries):
        opening = {"page": tab.number + 1, "open": dict(tab.settings["page"]), "buffers": [""]}
        tap = tab.envelope(
            1, "totals", fields={"red": "7"}, time=5, zone=60, stored=0, entries=[{"kind": "a"}]
        )
        damaged = [luck.choice([opening, tap, tap])]
        replace_a_value(damaged, luck)
        try:
            tab.socket.send(json.dumps(damaged))
            tab.sync()
        except ConnectionClosed:
            refused += 1
            tab.name = f"again {refused}"
            tab.reconnect()
    other.tap("throw")
    assert tries / 5 < refused <= most_refused and "1 throw of yours" in other.text


@pytest.mark.parametrize(
    "path",
    [
        "nothing",
        "en/nothing.html",
        "assets/v/..%2Fapp.py",
        "room/%FF",
        "en/join.html?code=%FF",
        "xx/start.html",
    ],
)
def test_a_strange_address_gets_a_refusal(app, path):
    assert Device(app.base).get(path, Authorization=f"token {app.token}").status in (400, 404)


@pytest.mark.parametrize(
    "url",
    [
        "school.example/dice",
        "https://a b",
        "https://a.example/../x",
        "https://u:p@a.example",
        "https://a.example/?x",
    ],
)
def test_an_address_for_a_proxy_must_be_a_plain_one(url):
    with pytest.raises(InputError, match="no address for the server"):
        parse_url(url)
