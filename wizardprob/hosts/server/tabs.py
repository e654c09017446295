"""The browser tabs that are connected. A tab outlives its socket for a while, since Wi-Fi comes and goes."""

import asyncio
import logging
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Protocol

from wizardprob.hosts.server import limits
from wizardprob.hosts.server.envelopes import Envelope
from wizardprob.hosts.server.open_pages import OpenPages
from wizardprob.hosts.server.place import Place
from wizardprob.hosts.server.turns import Turns
from wizardprob.state.room.room import Room
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import N_

MOST_WAITING = 4  # messages of a tab; beyond that its socket is not read
NEWS_PAUSE, BUSY_NEWS_PAUSE = 1, 3  # seconds between two pictures of a whole class
BUSY_FROM = 0.01  # seconds of waiting for a turn


class Socket(Protocol):
    """A tab's present connection."""

    place: Place  # with the pages that its token opens

    def send(self, text: str) -> "asyncio.Future[None]":
        """Send a message. The future never fails."""

    def refuse(self, why: str, *, is_final: bool = False) -> None:
        """Say why the connection ends, in a text that is marked for translation."""

    def close(self) -> None:
        """End the connection."""


def owner_of(visitor: Visitor) -> Hashable:
    """Tabs with the same owner change the same documents, so they take turns."""
    return visitor.room.code, visitor.member if visitor.room.kind == "class" else None


class Tab:
    """Answers one tab's messages in their order, and brings it the news of its room."""

    def __init__(self, tabs: "Tabs", key: Hashable, place: Place, visitor: Visitor | None) -> None:
        self.tabs, self.key, self.visitor = tabs, key, visitor
        self.owner = owner_of(visitor) if visitor else key
        self.is_pupils = visitor is not None and visitor.room.kind == "class" and visitor.member is not None
        self.socket: Socket | None = None
        self.allowance = limits.Allowance(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        self.ending: asyncio.TimerHandle | None = None
        self.inbox: asyncio.Queue[list[Envelope] | None] = asyncio.Queue()
        self.has_space = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._pages = OpenPages(place, visitor, self._send_from_thread)
        self._is_news_due = False
        self._task = asyncio.create_task(self._work())

    async def take(self, envelopes: list[Envelope]) -> None:
        """Queue some messages. If many are waiting, this waits too."""
        self.inbox.put_nowait(envelopes)
        if self.inbox.qsize() > MOST_WAITING and not self._task.done():
            self.has_space.clear()
            await self.has_space.wait()

    def note_news(self) -> None:
        """The room may have changed. A teacher's pages take many changes in at once."""
        if self.visitor and self.socket and not self._is_news_due and self._pages.is_behind:
            self._is_news_due = True
            sees_class = self.visitor.room.kind == "class" and not self.is_pupils
            pause = BUSY_NEWS_PAUSE if self.tabs.turns.usual_wait > BUSY_FROM else NEWS_PAUSE
            self._loop.call_later(pause if sees_class else 0, self.inbox.put_nowait, [])

    def _send_from_thread(self, text: str) -> None:
        self._loop.call_soon_threadsafe(lambda: self.socket and self.socket.send(text))

    async def _work(self) -> None:
        try:
            while (envelopes := await self.inbox.get()) is not None:
                self.has_space.set()
                await self._answer(envelopes)
        except Exception:
            logging.getLogger(__name__).exception("A page failed")
            if self.socket:
                self.socket.refuse(N_("This page could not be shown. It is tried again in a moment."))
            self.tabs.drop(self)
        finally:
            self.has_space.set()

    async def _answer(self, envelopes: list[Envelope]) -> None:
        turns, version = self.tabs.turns, self.visitor and self.visitor.room.version
        if not envelopes:
            self._is_news_due = False
        text = await turns.run(self.owner, partial(self._pages.answer, envelopes))
        sent = text and self.socket and self.socket.send(text)
        if self.visitor and self.visitor.room.version != version:
            self.tabs.spread_news(self.visitor.room, by=self)
        if sent:
            await sent
        while self._pages.may_think_ahead and self.socket and self.inbox.empty() and turns.is_quiet:
            if (text := await turns.run(self.owner, self._pages.think_ahead)) and self.socket:
                await self.socket.send(text)


class Tabs:
    """All tabs, the oldest first."""

    def __init__(self, place: Place, turns: Turns) -> None:
        self.place, self.turns = place, turns
        self._all: dict[Hashable, Tab] = {}
        self._by_room: dict[Room, list[Tab]] = {}

    def connect(self, socket: Socket, name: str, visitor: Visitor | None) -> Tab | None:
        """The tab of that name, which is new unless it is coming back. None if the server is full."""
        key = name, socket.place.is_for_pupils, visitor and (visitor.room, visitor.member, visitor.is_host)
        tab = self._all.get(key) or self._new(key, socket.place, visitor)
        if tab:
            earlier, tab.socket = tab.socket, socket
            if earlier:
                earlier.close()
            if tab.ending:
                tab.ending.cancel()
        return tab

    def disconnect(self, tab: Tab, socket: Socket, *, for_good: bool) -> None:
        """A socket has closed."""
        if tab.socket is socket:
            tab.socket = None
            seconds = 0 if for_good else 60 * limits.MINUTES_PARKED
            tab.ending = asyncio.get_running_loop().call_later(seconds, self.drop, tab)

    def drop(self, tab: Tab) -> None:
        """Forget a tab, once it has done what it was sent."""
        if self._all.get(tab.key) is tab:
            del self._all[tab.key]
            tab.inbox.put_nowait(None)
            if tab.ending:
                tab.ending.cancel()
            if tab.visitor:
                self._by_room[tab.visitor.room].remove(tab)
                if not self._by_room[tab.visitor.room]:
                    del self._by_room[tab.visitor.room]

    def spread_news(self, room: Room, by: Tab | None = None) -> None:
        """Let a room's tabs catch up. What a pupil does is no news for the other pupils."""
        for tab in self._by_room.get(room, ()):
            if not (by and by.is_pupils and tab.is_pupils) or tab.owner == by.owner:
                tab.note_news()

    def has_any_in(self, room: Room) -> bool:
        """Whether somebody has a room open."""
        return room in self._by_room

    def _new(self, key: Hashable, place: Place, visitor: Visitor | None) -> Tab | None:
        if visitor:
            own = [
                tab
                for tab in self._by_room.get(visitor.room, ())
                if tab.visitor and tab.visitor.member == visitor.member
            ]
            if len(own) >= limits.MOST_TABS_EACH:
                self._push_out(_parked(own) or own[0])
        if len(self._all) >= limits.MOST_TABS:
            if not (parked := _parked(self._all.values())):
                return None
            self.drop(parked)
        tab = self._all[key] = Tab(self, key, place, visitor)
        if visitor:
            self._by_room.setdefault(visitor.room, []).append(tab)
        return tab

    def _push_out(self, tab: Tab) -> None:
        socket, tab.socket = tab.socket, None
        if socket:
            socket.refuse(N_("You have this room open in too many tabs. Go on in the newest."), is_final=True)
        self.drop(tab)


def _parked(tabs: Iterable[Tab]) -> Tab | None:
    return next((tab for tab in tabs if tab.socket is None), None)
