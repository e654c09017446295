"""The WebSocket over which a tab talks to its panels."""

import asyncio
import json
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from wizardprob.hosts.server import limits
from wizardprob.hosts.server.access import Handler
from wizardprob.hosts.server.envelopes import is_too_much, parse_envelopes
from wizardprob.hosts.server.tabs import Tab
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import N_, _, language
from wizardprob.views.room.pages import TEACHERS_PAGES

_PAGE_CLOSED = (1000, 1001)
_POLICY_VIOLATION = 1008


class PanelSocket(Handler, WebSocketHandler):
    """For the server's own pages it needs a token, and for a room's a member or the host."""

    tab: Tab | None = None
    visitor: Visitor | None = None

    async def get(self, code: str | None = None) -> None:
        if code is None:
            self.admit(self.get_query_argument("page", ""))
        else:
            as_member = self.get_query_argument("page", "") not in TEACHERS_PAGES
            self.visitor = self.visitor_of(await self.room_with(code), as_member=as_member)
            if not self.visitor.is_admitted:
                raise HTTPError(403)
        await super().get()

    def check_origin(self, origin: str) -> bool:
        """`prepare` has checked it, and more strictly than Tornado, which does not compare the scheme."""
        return True

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 4}

    @property
    def _largest(self) -> int:
        return limits.LARGEST_ROOM_MESSAGE if self.visitor else limits.LARGEST_MESSAGE

    @property
    def max_message_size(self) -> int:
        """Up to here a message is read, so that its refusal can say why. Beyond it the socket just closes."""
        return 2 * self._largest

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.tab = self.server.tabs.connect(self, self.get_query_argument("tab", "")[:100], self.visitor)
        if not self.tab:
            self.refuse(
                N_("The server has as many pages open as it can take. This one is tried again in a moment.")
            )

    async def on_message(self, message: str | bytes) -> None:
        if not self.tab or self.tab.socket is not self:
            return
        if is_too_much(message, self._largest):
            self.refuse(N_("That was too much to send at once, so it was not taken."))
        elif (envelopes := parse_envelopes(message)) is None:
            self.refuse(N_("The server could not read this page's message. Reload the page."), is_final=True)
        elif self.tab.allowance.take(_weight(envelopes, len(message))) is None:
            self.refuse(N_("That was too fast. This page goes on in a moment."))
        elif envelopes:
            await self.tab.take(envelopes)
        else:
            self.send("[]")  # The browser only asks whether we are still there.

    def on_close(self) -> None:
        if self.tab:
            self.server.tabs.disconnect(self.tab, self, for_good=self.close_code in _PAGE_CLOSED)

    def send(self, text: str) -> "asyncio.Future[None]":
        """Send a message. The future is done when it has left, or the connection is gone."""
        done = asyncio.get_running_loop().create_future()

        def finish(written: "asyncio.Future[None]") -> None:
            if not written.cancelled():
                written.exception()
            if not done.done():
                done.set_result(None)

        try:
            self.write_message(text).add_done_callback(finish)
        except (WebSocketClosedError, StreamClosedError):
            done.set_result(None)
        return done

    def refuse(self, why: str, *, is_final: bool = False) -> None:
        """Say why, and close. Nothing that the socket still brings is taken."""
        with language(self.lang):
            self.send(json.dumps([{"refused": _(why), "isFinal": is_final}]))
        if self.tab:
            self.server.tabs.disconnect(self.tab, self, for_good=False)
        self.close(_POLICY_VIOLATION)


def _weight(envelopes: list[dict[str, Any]], size: int) -> int:
    """How many messages these count as. Opening a page is more work than a tap, and so is much text."""
    return max(len(envelopes), 1) + 20 * sum("open" in each for each in envelopes) + size // 200_000
