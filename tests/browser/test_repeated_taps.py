"""On each host with a connection, a tap without an answer counts once, and a stale tab does no harm."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import play_on, shown_game, start_game
from tests.browser.table import control, go_on, rested, settle, tap
from tests.browser.test_rooms import join
from tests.hosts.server.rooms import Class
from wizardprob.game.saving import load_game

ASLEEP = "addEventListener('storage', (event) => event.stopImmediatePropagation())"


class Relay:
    """Stands in a page's sockets. The latest one can swallow what goes to the server, or what comes back."""

    def __init__(self, page):
        self.swallows, self.swallowed = "", 0
        page.route_web_socket("**/socket?*", self._connect)

    def _connect(self, socket):
        self.socket, self.swallows, server = socket, "", socket.connect_to_server()
        socket.on_message(lambda message: self._pass("tap", server, message))
        server.on_message(lambda message: self._pass("answer", socket, message))

    def _pass(self, sort, receiver, message):
        if sort == self.swallows and message != "[]":
            self.swallowed += 1
        else:
            receiver.send(message)


@pytest.mark.parametrize("lost", ["tap", "answer"])
@pytest.mark.parametrize("mishap", ["reload", "lost connection"])
def test_a_throw_in_a_room_counts_once(app, page, lost, mishap):
    room, relay = Class(app, "/throws"), Relay(page)
    page.goto(f"{app.base}room/{room.code}")
    join(page, "Ada")
    tap(page, "throw")
    relay.swallows = lost
    rested(control(page, "throw")).click()
    while not relay.swallowed:
        page.wait_for_timeout(20)
    page.reload() if mishap == "reload" else relay.socket.close()
    expect(page.get_by_text("2 throws of yours")).to_be_visible()
    settle(page)
    tap(page, "throw")
    expect(page.get_by_text("3 throws of yours")).to_be_visible()


def test_a_stale_tab_of_jupyter_leaves_the_game_and_its_file_as_they_are(lab, page, new_page):
    page.add_init_script(ASLEEP)
    start_game(lab.open(page, "en/play"), "Ada")
    copy = lab.notebook("from wizardprob import ui; ui.play_game()")  # with a kernel of its own
    other = lab.open(new_page(beside=page), copy)
    other.locator("[data-phase=predict]").wait_for()
    play_on(other, 6)
    later = shown_game(other)
    go_on(page)
    expect(page.get_by_text("may not have counted")).to_be_visible()
    assert shown_game(page) == later
    assert [load_game(path).events for path in lab.data.rglob("*.json")] == [later.events]
