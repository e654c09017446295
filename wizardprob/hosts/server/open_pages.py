"""The pages that one tab has open. All of this runs in a thread, one call at a time."""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wizardprob.hosts.server.envelopes import Envelope
from wizardprob.hosts.server.limits import MOST_PAGES
from wizardprob.hosts.server.place import Place
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import LANGUAGES
from wizardprob.views.kit.panel import Panel
from wizardprob.views.open_page import OpenPage
from wizardprob.views.room.pages import may_open, subject_of
from wizardprob.views.room.panel import RoomPanel


class _Page(NamedTuple):
    opening: dict[str, str]
    open: OpenPage
    followers: list[RoomPanel]


class OpenPages:
    """Without a `visitor` they are the server's own pages, and with one they are those of a room."""

    def __init__(self, place: Place, visitor: Visitor | None, send_at_once: Callable[[str], None]) -> None:
        self.place, self.visitor, self._send_at_once = place, visitor, send_at_once
        self.last_used: Panel | None = None
        self._pages: dict[int, _Page] = {}
        self._outdated: set[int] = set()  # the pages that the browser was told to fetch anew
        self._replies: dict[tuple[int, int], Envelope] = {}
        self._shown: dict[tuple[int, int], object] = {}

    @property
    def is_behind(self) -> bool:
        """Whether the room has news for this tab. Any thread may ask."""
        pages = dict(self._pages)
        return any(
            any(panel.is_behind for panel in page.followers) or not self._is_current(page.opening)
            for number, page in pages.items()
            if number not in self._outdated
        )

    def answer(self, envelopes: Sequence[Envelope]) -> str:
        """Take in the room's news and the browser's messages. Returns what to send, if anything."""
        self._catch_up()
        for envelope in envelopes:
            number = envelope["page"]
            if "open" in envelope:
                self._open(number, envelope["open"])
                self._catch_up()
            elif "close" in envelope:
                self._close(number)
            elif self._has_panel(number, envelope["panel"]):
                self.last_used = self._pages[number].open.receive(envelope, envelope["buffers"])
                self._catch_up()
        return self._sending()

    @property
    def may_think_ahead(self) -> bool:
        """Whether the panel that was used last has a use for quiet moments."""
        return self.last_used is not None and type(self.last_used).idle is not Panel.idle

    def think_ahead(self) -> str:
        """Give that panel a slice of time. Returns what to send, if anything."""
        if self.last_used and not self.last_used.think_ahead():
            self.last_used = None
        return self._sending()

    def _has_panel(self, number: int, place: int) -> bool:
        is_admitted = self.visitor is None or self.visitor.is_admitted
        return is_admitted and number in self._pages and place < len(self._pages[number].open.panels)

    def _is_current(self, opening: dict[str, str]) -> bool:
        name, visitor = opening["name"], self.visitor
        if opening.get("version") != self.place.edition or opening["lang"] not in LANGUAGES:
            return False
        if visitor is None:
            return name in self.place.pages
        return (
            visitor.is_admitted
            and may_open(visitor, name)
            and opening.get("subject") == subject_of(visitor, name)
        )

    def _open(self, number: int, opening: dict[str, str]) -> None:
        """A page that is open already is one whose connection has come back."""
        self._forget_shown(number)
        self._outdated.discard(number)
        if not self._is_current(opening):
            self._replies[number, -1] = {"page": number, "reload": True}
        elif number not in self._pages or self._pages[number].opening != opening:
            name, lang = opening["name"], opening["lang"]
            if self.visitor:
                page = self.place.room_pages.take(self.visitor, name, lang, opening["subject"])
            else:
                page = self.place.page(name, lang, prose=False)
            followers = [panel for panel in page.panels if isinstance(panel, RoomPanel)]
            self._pages[number] = _Page(
                opening,
                OpenPage(page.panels, partial(self._note, number), is_in_room=bool(self.visitor)),
                followers,
            )
            for oldest in list(self._pages)[:-MOST_PAGES]:
                self._close(oldest)

    def _close(self, number: int) -> None:
        self._pages.pop(number, None)
        self._outdated.discard(number)
        self._forget_shown(number)
        self.last_used = None

    def _forget_shown(self, number: int) -> None:
        self._shown = {key: picture for key, picture in self._shown.items() if key[0] != number}

    def _catch_up(self) -> None:
        for number, page in self._pages.items():
            if self.visitor and self.visitor.is_admitted:
                for panel in page.followers:
                    panel.catch_up()
            if number not in self._outdated and not self._is_current(page.opening):
                self._outdated.add(number)
                self._replies[number, -1] = {"page": number, "reload": True}

    def _note(self, number: int, reply: Envelope, buffers: list[bytes]) -> None:
        """Of a panel's pictures only the last is sent. Progress cannot wait for that."""
        key = number, reply["panel"]
        earlier = self._replies.get(key, {"effects": [], "buffers": []})
        self._replies[key] = reply | {
            "page": number,
            "effects": earlier["effects"] + reply["effects"],
            "buffers": earlier["buffers"] + [b64encode(buffer).decode() for buffer in buffers],
        }
        if any(effect["do"] == "progress" for effect in reply["effects"]):
            self._send_at_once(self._sending())

    def _sending(self) -> str:
        replies, self._replies, news = self._replies, {}, []
        for key, reply in replies.items():
            if "reload" in reply:
                news.append(reply)
            elif key[0] in self._pages and (reply["effects"] or reply["picture"] != self._shown.get(key)):
                self._shown[key] = reply["picture"]
                news.append(reply)
        return json.dumps(news, separators=(",", ":")) if news else ""
